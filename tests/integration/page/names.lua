-- Names that would be markup, a script or a mark of the page's own frame if they did not stay text.
return {
  world = "names.yaml",
  run = function(sim)
    sim:participant("</script><img src=x onerror='window.hacked=1'>", { ["restart.pre"] = function() end })
    sim:join("<!--{{script}}&amp;\127\255")
    sim:restart()
    sim:wait_ready()
  end,
}
