// The attributes that change what a game does. The compiler drops all others.

namespace UnityEngine {
  public sealed class SerializeField : Attribute;
  public sealed class SerializeReference : Attribute;
  public abstract class PropertyAttribute : Attribute;

  [AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
  public sealed class RequireComponent(params Type[] types) : Attribute {
    internal Type[] Types => types;
  }

  public sealed class DefaultExecutionOrder(int order) : Attribute {
    public int order { get; } = order;
  }

  public sealed class RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType = default) : Attribute {
    public RuntimeInitializeLoadType loadType { get; } = loadType;
  }

  public enum RuntimeInitializeLoadType {
    AfterSceneLoad, BeforeSceneLoad, BeforeSplashScreen, AfterAssembliesLoaded,
    SubsystemRegistration
  }

  public interface ISerializationCallbackReceiver {
    void OnBeforeSerialize();
    void OnAfterDeserialize();
  }
}

namespace UnityEngine.Serialization {
  [AttributeUsage(AttributeTargets.Field, AllowMultiple = true)]
  public sealed class FormerlySerializedAsAttribute(string oldName) : Attribute {
    public string oldName { get; } = oldName;
  }
}
