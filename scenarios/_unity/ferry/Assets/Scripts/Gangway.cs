using UnityEngine;

// Takes the player across the water. The title's button uses it too.
public class Gangway : MonoBehaviour {
  [SerializeField] string leadsTo;

  public void Cross() => Curtain.Instance.TravelTo(leadsTo);

  void OnTriggerEnter(Collider other) {
    if (other.CompareTag("Player")) Cross();
  }
}
