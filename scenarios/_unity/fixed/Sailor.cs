using UnityEngine;

// Walks, and stops the world to look at the map.
public class Sailor : MonoBehaviour {
  [SerializeField] float speed = 4;
  bool isReadingMap;

  void Update() {
    var way = new Vector3(Input.GetAxis("Horizontal"), 0, Input.GetAxis("Vertical"));
    GetComponent<CharacterController>().SimpleMove(way * speed);

    // The map stays shut while something else has stopped time.
    if (Input.GetKeyDown(KeyCode.M) && (isReadingMap || Time.timeScale > 0) && !Curtain.Instance.IsTravelling) {
      isReadingMap = !isReadingMap;
      Time.timeScale = isReadingMap ? 0 : 1;
    }
  }
}
