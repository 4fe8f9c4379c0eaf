using System;
using UnityEngine;

public class Settings : ScriptableObject {
  [Serializable]
  public class Pause {
    public float seconds;
  }

  [field: SerializeField] public int Lives { get; private set; }
  [SerializeReference] public object step;
}
