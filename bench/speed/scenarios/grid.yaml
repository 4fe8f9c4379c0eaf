# Ten by ten scenes of 100 m, each with a volume that is 40 m larger all round.
format: 1
extends: rules.yaml
scenes:
  s0_0: {bounds: {min: [0, 0], max: [100, 100]}, size: 20MB, objects: 2000}
  s1_0: {bounds: {min: [100, 0], max: [200, 100]}, size: 20MB, objects: 2000}
  s2_0: {bounds: {min: [200, 0], max: [300, 100]}, size: 20MB, objects: 2000}
  s3_0: {bounds: {min: [300, 0], max: [400, 100]}, size: 20MB, objects: 2000}
  s4_0: {bounds: {min: [400, 0], max: [500, 100]}, size: 20MB, objects: 2000}
  s5_0: {bounds: {min: [500, 0], max: [600, 100]}, size: 20MB, objects: 2000}
  s6_0: {bounds: {min: [600, 0], max: [700, 100]}, size: 20MB, objects: 2000}
  s7_0: {bounds: {min: [700, 0], max: [800, 100]}, size: 20MB, objects: 2000}
  s8_0: {bounds: {min: [800, 0], max: [900, 100]}, size: 20MB, objects: 2000}
  s9_0: {bounds: {min: [900, 0], max: [1000, 100]}, size: 20MB, objects: 2000}
  s0_1: {bounds: {min: [0, 100], max: [100, 200]}, size: 20MB, objects: 2000}
  s1_1: {bounds: {min: [100, 100], max: [200, 200]}, size: 20MB, objects: 2000}
  s2_1: {bounds: {min: [200, 100], max: [300, 200]}, size: 20MB, objects: 2000}
  s3_1: {bounds: {min: [300, 100], max: [400, 200]}, size: 20MB, objects: 2000}
  s4_1: {bounds: {min: [400, 100], max: [500, 200]}, size: 20MB, objects: 2000}
  s5_1: {bounds: {min: [500, 100], max: [600, 200]}, size: 20MB, objects: 2000}
  s6_1: {bounds: {min: [600, 100], max: [700, 200]}, size: 20MB, objects: 2000}
  s7_1: {bounds: {min: [700, 100], max: [800, 200]}, size: 20MB, objects: 2000}
  s8_1: {bounds: {min: [800, 100], max: [900, 200]}, size: 20MB, objects: 2000}
  s9_1: {bounds: {min: [900, 100], max: [1000, 200]}, size: 20MB, objects: 2000}
  s0_2: {bounds: {min: [0, 200], max: [100, 300]}, size: 20MB, objects: 2000}
  s1_2: {bounds: {min: [100, 200], max: [200, 300]}, size: 20MB, objects: 2000}
  s2_2: {bounds: {min: [200, 200], max: [300, 300]}, size: 20MB, objects: 2000}
  s3_2: {bounds: {min: [300, 200], max: [400, 300]}, size: 20MB, objects: 2000}
  s4_2: {bounds: {min: [400, 200], max: [500, 300]}, size: 20MB, objects: 2000}
  s5_2: {bounds: {min: [500, 200], max: [600, 300]}, size: 20MB, objects: 2000}
  s6_2: {bounds: {min: [600, 200], max: [700, 300]}, size: 20MB, objects: 2000}
  s7_2: {bounds: {min: [700, 200], max: [800, 300]}, size: 20MB, objects: 2000}
  s8_2: {bounds: {min: [800, 200], max: [900, 300]}, size: 20MB, objects: 2000}
  s9_2: {bounds: {min: [900, 200], max: [1000, 300]}, size: 20MB, objects: 2000}
  s0_3: {bounds: {min: [0, 300], max: [100, 400]}, size: 20MB, objects: 2000}
  s1_3: {bounds: {min: [100, 300], max: [200, 400]}, size: 20MB, objects: 2000}
  s2_3: {bounds: {min: [200, 300], max: [300, 400]}, size: 20MB, objects: 2000}
  s3_3: {bounds: {min: [300, 300], max: [400, 400]}, size: 20MB, objects: 2000}
  s4_3: {bounds: {min: [400, 300], max: [500, 400]}, size: 20MB, objects: 2000}
  s5_3: {bounds: {min: [500, 300], max: [600, 400]}, size: 20MB, objects: 2000}
  s6_3: {bounds: {min: [600, 300], max: [700, 400]}, size: 20MB, objects: 2000}
  s7_3: {bounds: {min: [700, 300], max: [800, 400]}, size: 20MB, objects: 2000}
  s8_3: {bounds: {min: [800, 300], max: [900, 400]}, size: 20MB, objects: 2000}
  s9_3: {bounds: {min: [900, 300], max: [1000, 400]}, size: 20MB, objects: 2000}
  s0_4: {bounds: {min: [0, 400], max: [100, 500]}, size: 20MB, objects: 2000}
  s1_4: {bounds: {min: [100, 400], max: [200, 500]}, size: 20MB, objects: 2000}
  s2_4: {bounds: {min: [200, 400], max: [300, 500]}, size: 20MB, objects: 2000}
  s3_4: {bounds: {min: [300, 400], max: [400, 500]}, size: 20MB, objects: 2000}
  s4_4: {bounds: {min: [400, 400], max: [500, 500]}, size: 20MB, objects: 2000}
  s5_4: {bounds: {min: [500, 400], max: [600, 500]}, size: 20MB, objects: 2000}
  s6_4: {bounds: {min: [600, 400], max: [700, 500]}, size: 20MB, objects: 2000}
  s7_4: {bounds: {min: [700, 400], max: [800, 500]}, size: 20MB, objects: 2000}
  s8_4: {bounds: {min: [800, 400], max: [900, 500]}, size: 20MB, objects: 2000}
  s9_4: {bounds: {min: [900, 400], max: [1000, 500]}, size: 20MB, objects: 2000}
  s0_5: {bounds: {min: [0, 500], max: [100, 600]}, size: 20MB, objects: 2000}
  s1_5: {bounds: {min: [100, 500], max: [200, 600]}, size: 20MB, objects: 2000}
  s2_5: {bounds: {min: [200, 500], max: [300, 600]}, size: 20MB, objects: 2000}
  s3_5: {bounds: {min: [300, 500], max: [400, 600]}, size: 20MB, objects: 2000}
  s4_5: {bounds: {min: [400, 500], max: [500, 600]}, size: 20MB, objects: 2000}
  s5_5: {bounds: {min: [500, 500], max: [600, 600]}, size: 20MB, objects: 2000}
  s6_5: {bounds: {min: [600, 500], max: [700, 600]}, size: 20MB, objects: 2000}
  s7_5: {bounds: {min: [700, 500], max: [800, 600]}, size: 20MB, objects: 2000}
  s8_5: {bounds: {min: [800, 500], max: [900, 600]}, size: 20MB, objects: 2000}
  s9_5: {bounds: {min: [900, 500], max: [1000, 600]}, size: 20MB, objects: 2000}
  s0_6: {bounds: {min: [0, 600], max: [100, 700]}, size: 20MB, objects: 2000}
  s1_6: {bounds: {min: [100, 600], max: [200, 700]}, size: 20MB, objects: 2000}
  s2_6: {bounds: {min: [200, 600], max: [300, 700]}, size: 20MB, objects: 2000}
  s3_6: {bounds: {min: [300, 600], max: [400, 700]}, size: 20MB, objects: 2000}
  s4_6: {bounds: {min: [400, 600], max: [500, 700]}, size: 20MB, objects: 2000}
  s5_6: {bounds: {min: [500, 600], max: [600, 700]}, size: 20MB, objects: 2000}
  s6_6: {bounds: {min: [600, 600], max: [700, 700]}, size: 20MB, objects: 2000}
  s7_6: {bounds: {min: [700, 600], max: [800, 700]}, size: 20MB, objects: 2000}
  s8_6: {bounds: {min: [800, 600], max: [900, 700]}, size: 20MB, objects: 2000}
  s9_6: {bounds: {min: [900, 600], max: [1000, 700]}, size: 20MB, objects: 2000}
  s0_7: {bounds: {min: [0, 700], max: [100, 800]}, size: 20MB, objects: 2000}
  s1_7: {bounds: {min: [100, 700], max: [200, 800]}, size: 20MB, objects: 2000}
  s2_7: {bounds: {min: [200, 700], max: [300, 800]}, size: 20MB, objects: 2000}
  s3_7: {bounds: {min: [300, 700], max: [400, 800]}, size: 20MB, objects: 2000}
  s4_7: {bounds: {min: [400, 700], max: [500, 800]}, size: 20MB, objects: 2000}
  s5_7: {bounds: {min: [500, 700], max: [600, 800]}, size: 20MB, objects: 2000}
  s6_7: {bounds: {min: [600, 700], max: [700, 800]}, size: 20MB, objects: 2000}
  s7_7: {bounds: {min: [700, 700], max: [800, 800]}, size: 20MB, objects: 2000}
  s8_7: {bounds: {min: [800, 700], max: [900, 800]}, size: 20MB, objects: 2000}
  s9_7: {bounds: {min: [900, 700], max: [1000, 800]}, size: 20MB, objects: 2000}
  s0_8: {bounds: {min: [0, 800], max: [100, 900]}, size: 20MB, objects: 2000}
  s1_8: {bounds: {min: [100, 800], max: [200, 900]}, size: 20MB, objects: 2000}
  s2_8: {bounds: {min: [200, 800], max: [300, 900]}, size: 20MB, objects: 2000}
  s3_8: {bounds: {min: [300, 800], max: [400, 900]}, size: 20MB, objects: 2000}
  s4_8: {bounds: {min: [400, 800], max: [500, 900]}, size: 20MB, objects: 2000}
  s5_8: {bounds: {min: [500, 800], max: [600, 900]}, size: 20MB, objects: 2000}
  s6_8: {bounds: {min: [600, 800], max: [700, 900]}, size: 20MB, objects: 2000}
  s7_8: {bounds: {min: [700, 800], max: [800, 900]}, size: 20MB, objects: 2000}
  s8_8: {bounds: {min: [800, 800], max: [900, 900]}, size: 20MB, objects: 2000}
  s9_8: {bounds: {min: [900, 800], max: [1000, 900]}, size: 20MB, objects: 2000}
  s0_9: {bounds: {min: [0, 900], max: [100, 1000]}, size: 20MB, objects: 2000}
  s1_9: {bounds: {min: [100, 900], max: [200, 1000]}, size: 20MB, objects: 2000}
  s2_9: {bounds: {min: [200, 900], max: [300, 1000]}, size: 20MB, objects: 2000}
  s3_9: {bounds: {min: [300, 900], max: [400, 1000]}, size: 20MB, objects: 2000}
  s4_9: {bounds: {min: [400, 900], max: [500, 1000]}, size: 20MB, objects: 2000}
  s5_9: {bounds: {min: [500, 900], max: [600, 1000]}, size: 20MB, objects: 2000}
  s6_9: {bounds: {min: [600, 900], max: [700, 1000]}, size: 20MB, objects: 2000}
  s7_9: {bounds: {min: [700, 900], max: [800, 1000]}, size: 20MB, objects: 2000}
  s8_9: {bounds: {min: [800, 900], max: [900, 1000]}, size: 20MB, objects: 2000}
  s9_9: {bounds: {min: [900, 900], max: [1000, 1000]}, size: 20MB, objects: 2000}
volumes:
  v0_0: {scenes: [s0_0], box: {min: [-40, -40], max: [140, 140]}}
  v1_0: {scenes: [s1_0], box: {min: [60, -40], max: [240, 140]}}
  v2_0: {scenes: [s2_0], box: {min: [160, -40], max: [340, 140]}}
  v3_0: {scenes: [s3_0], box: {min: [260, -40], max: [440, 140]}}
  v4_0: {scenes: [s4_0], box: {min: [360, -40], max: [540, 140]}}
  v5_0: {scenes: [s5_0], box: {min: [460, -40], max: [640, 140]}}
  v6_0: {scenes: [s6_0], box: {min: [560, -40], max: [740, 140]}}
  v7_0: {scenes: [s7_0], box: {min: [660, -40], max: [840, 140]}}
  v8_0: {scenes: [s8_0], box: {min: [760, -40], max: [940, 140]}}
  v9_0: {scenes: [s9_0], box: {min: [860, -40], max: [1040, 140]}}
  v0_1: {scenes: [s0_1], box: {min: [-40, 60], max: [140, 240]}}
  v1_1: {scenes: [s1_1], box: {min: [60, 60], max: [240, 240]}}
  v2_1: {scenes: [s2_1], box: {min: [160, 60], max: [340, 240]}}
  v3_1: {scenes: [s3_1], box: {min: [260, 60], max: [440, 240]}}
  v4_1: {scenes: [s4_1], box: {min: [360, 60], max: [540, 240]}}
  v5_1: {scenes: [s5_1], box: {min: [460, 60], max: [640, 240]}}
  v6_1: {scenes: [s6_1], box: {min: [560, 60], max: [740, 240]}}
  v7_1: {scenes: [s7_1], box: {min: [660, 60], max: [840, 240]}}
  v8_1: {scenes: [s8_1], box: {min: [760, 60], max: [940, 240]}}
  v9_1: {scenes: [s9_1], box: {min: [860, 60], max: [1040, 240]}}
  v0_2: {scenes: [s0_2], box: {min: [-40, 160], max: [140, 340]}}
  v1_2: {scenes: [s1_2], box: {min: [60, 160], max: [240, 340]}}
  v2_2: {scenes: [s2_2], box: {min: [160, 160], max: [340, 340]}}
  v3_2: {scenes: [s3_2], box: {min: [260, 160], max: [440, 340]}}
  v4_2: {scenes: [s4_2], box: {min: [360, 160], max: [540, 340]}}
  v5_2: {scenes: [s5_2], box: {min: [460, 160], max: [640, 340]}}
  v6_2: {scenes: [s6_2], box: {min: [560, 160], max: [740, 340]}}
  v7_2: {scenes: [s7_2], box: {min: [660, 160], max: [840, 340]}}
  v8_2: {scenes: [s8_2], box: {min: [760, 160], max: [940, 340]}}
  v9_2: {scenes: [s9_2], box: {min: [860, 160], max: [1040, 340]}}
  v0_3: {scenes: [s0_3], box: {min: [-40, 260], max: [140, 440]}}
  v1_3: {scenes: [s1_3], box: {min: [60, 260], max: [240, 440]}}
  v2_3: {scenes: [s2_3], box: {min: [160, 260], max: [340, 440]}}
  v3_3: {scenes: [s3_3], box: {min: [260, 260], max: [440, 440]}}
  v4_3: {scenes: [s4_3], box: {min: [360, 260], max: [540, 440]}}
  v5_3: {scenes: [s5_3], box: {min: [460, 260], max: [640, 440]}}
  v6_3: {scenes: [s6_3], box: {min: [560, 260], max: [740, 440]}}
  v7_3: {scenes: [s7_3], box: {min: [660, 260], max: [840, 440]}}
  v8_3: {scenes: [s8_3], box: {min: [760, 260], max: [940, 440]}}
  v9_3: {scenes: [s9_3], box: {min: [860, 260], max: [1040, 440]}}
  v0_4: {scenes: [s0_4], box: {min: [-40, 360], max: [140, 540]}}
  v1_4: {scenes: [s1_4], box: {min: [60, 360], max: [240, 540]}}
  v2_4: {scenes: [s2_4], box: {min: [160, 360], max: [340, 540]}}
  v3_4: {scenes: [s3_4], box: {min: [260, 360], max: [440, 540]}}
  v4_4: {scenes: [s4_4], box: {min: [360, 360], max: [540, 540]}}
  v5_4: {scenes: [s5_4], box: {min: [460, 360], max: [640, 540]}}
  v6_4: {scenes: [s6_4], box: {min: [560, 360], max: [740, 540]}}
  v7_4: {scenes: [s7_4], box: {min: [660, 360], max: [840, 540]}}
  v8_4: {scenes: [s8_4], box: {min: [760, 360], max: [940, 540]}}
  v9_4: {scenes: [s9_4], box: {min: [860, 360], max: [1040, 540]}}
  v0_5: {scenes: [s0_5], box: {min: [-40, 460], max: [140, 640]}}
  v1_5: {scenes: [s1_5], box: {min: [60, 460], max: [240, 640]}}
  v2_5: {scenes: [s2_5], box: {min: [160, 460], max: [340, 640]}}
  v3_5: {scenes: [s3_5], box: {min: [260, 460], max: [440, 640]}}
  v4_5: {scenes: [s4_5], box: {min: [360, 460], max: [540, 640]}}
  v5_5: {scenes: [s5_5], box: {min: [460, 460], max: [640, 640]}}
  v6_5: {scenes: [s6_5], box: {min: [560, 460], max: [740, 640]}}
  v7_5: {scenes: [s7_5], box: {min: [660, 460], max: [840, 640]}}
  v8_5: {scenes: [s8_5], box: {min: [760, 460], max: [940, 640]}}
  v9_5: {scenes: [s9_5], box: {min: [860, 460], max: [1040, 640]}}
  v0_6: {scenes: [s0_6], box: {min: [-40, 560], max: [140, 740]}}
  v1_6: {scenes: [s1_6], box: {min: [60, 560], max: [240, 740]}}
  v2_6: {scenes: [s2_6], box: {min: [160, 560], max: [340, 740]}}
  v3_6: {scenes: [s3_6], box: {min: [260, 560], max: [440, 740]}}
  v4_6: {scenes: [s4_6], box: {min: [360, 560], max: [540, 740]}}
  v5_6: {scenes: [s5_6], box: {min: [460, 560], max: [640, 740]}}
  v6_6: {scenes: [s6_6], box: {min: [560, 560], max: [740, 740]}}
  v7_6: {scenes: [s7_6], box: {min: [660, 560], max: [840, 740]}}
  v8_6: {scenes: [s8_6], box: {min: [760, 560], max: [940, 740]}}
  v9_6: {scenes: [s9_6], box: {min: [860, 560], max: [1040, 740]}}
  v0_7: {scenes: [s0_7], box: {min: [-40, 660], max: [140, 840]}}
  v1_7: {scenes: [s1_7], box: {min: [60, 660], max: [240, 840]}}
  v2_7: {scenes: [s2_7], box: {min: [160, 660], max: [340, 840]}}
  v3_7: {scenes: [s3_7], box: {min: [260, 660], max: [440, 840]}}
  v4_7: {scenes: [s4_7], box: {min: [360, 660], max: [540, 840]}}
  v5_7: {scenes: [s5_7], box: {min: [460, 660], max: [640, 840]}}
  v6_7: {scenes: [s6_7], box: {min: [560, 660], max: [740, 840]}}
  v7_7: {scenes: [s7_7], box: {min: [660, 660], max: [840, 840]}}
  v8_7: {scenes: [s8_7], box: {min: [760, 660], max: [940, 840]}}
  v9_7: {scenes: [s9_7], box: {min: [860, 660], max: [1040, 840]}}
  v0_8: {scenes: [s0_8], box: {min: [-40, 760], max: [140, 940]}}
  v1_8: {scenes: [s1_8], box: {min: [60, 760], max: [240, 940]}}
  v2_8: {scenes: [s2_8], box: {min: [160, 760], max: [340, 940]}}
  v3_8: {scenes: [s3_8], box: {min: [260, 760], max: [440, 940]}}
  v4_8: {scenes: [s4_8], box: {min: [360, 760], max: [540, 940]}}
  v5_8: {scenes: [s5_8], box: {min: [460, 760], max: [640, 940]}}
  v6_8: {scenes: [s6_8], box: {min: [560, 760], max: [740, 940]}}
  v7_8: {scenes: [s7_8], box: {min: [660, 760], max: [840, 940]}}
  v8_8: {scenes: [s8_8], box: {min: [760, 760], max: [940, 940]}}
  v9_8: {scenes: [s9_8], box: {min: [860, 760], max: [1040, 940]}}
  v0_9: {scenes: [s0_9], box: {min: [-40, 860], max: [140, 1040]}}
  v1_9: {scenes: [s1_9], box: {min: [60, 860], max: [240, 1040]}}
  v2_9: {scenes: [s2_9], box: {min: [160, 860], max: [340, 1040]}}
  v3_9: {scenes: [s3_9], box: {min: [260, 860], max: [440, 1040]}}
  v4_9: {scenes: [s4_9], box: {min: [360, 860], max: [540, 1040]}}
  v5_9: {scenes: [s5_9], box: {min: [460, 860], max: [640, 1040]}}
  v6_9: {scenes: [s6_9], box: {min: [560, 860], max: [740, 1040]}}
  v7_9: {scenes: [s7_9], box: {min: [660, 860], max: [840, 1040]}}
  v8_9: {scenes: [s8_9], box: {min: [760, 860], max: [940, 1040]}}
  v9_9: {scenes: [s9_9], box: {min: [860, 860], max: [1040, 1040]}}
