namespace Levelsim {
  // In seconds.
  internal sealed class Clock {
    public long Frame = -1;
    public double FrameTime, Real, Scaled, Delta, Fixed, LevelLoadedAt;
    public double Step = World.Project.Settings("TimeManager")["Fixed Timestep"].Number is > 0.001 and < 1 and var step
        ? step : 0.02;
    public float Scale = 1;
    public bool IsInFixedStep;
    public string ScaleSetAt = "";

    // A new time scale applies from here.
    public void BeginFrame() {
      Delta = FrameTime * Scale;
      if (++Frame == 0) return;
      Real += FrameTime;
      Scaled += Delta;
    }

    public bool BeginFixedStep() {
      IsInFixedStep = Fixed + Step <= Scaled + 1e-9;
      if (IsInFixedStep) Fixed += Step;
      return IsInFixedStep;
    }

    public double Read(bool isScaled) => isScaled ? Scaled : Real;
  }
}

namespace UnityEngine {
  public static class Time {
    private static Clock Now => World.Now.Clock;

    public static float time => (float)timeAsDouble;
    public static double timeAsDouble => Now.IsInFixedStep ? Now.Fixed : Now.Scaled;
    public static float timeSinceLevelLoad => (float)(Now.Scaled - Now.LevelLoadedAt);
    public static float fixedTime => (float)Now.Fixed;
    public static float unscaledTime => (float)Now.Real;
    public static double unscaledTimeAsDouble => Now.Real;
    public static float realtimeSinceStartup => (float)realtimeSinceStartupAsDouble;
    public static double realtimeSinceStartupAsDouble => Surroundings.Elapsed;
    public static float deltaTime => (float)(Now.IsInFixedStep ? Now.Step : Now.Delta);
    public static float smoothDeltaTime => (float)Now.Delta;
    public static float unscaledDeltaTime => (float)Now.FrameTime;
    public static float fixedUnscaledDeltaTime => (float)Now.Step;
    public static int frameCount => (int)Now.Frame + 1;
    public static bool inFixedTimeStep => Now.IsInFixedStep;

    // Games scale this with the time scale, and so set it to 0 in a pause.
    public static float fixedDeltaTime { get => (float)Now.Step; set => Now.Step = Math.Max(value, 0.002); }

    public static float timeScale {
      get => Now.Scale;
      set {
        if (value == 0 && Now.Scale != 0) Now.ScaleSetAt = Lines.Here();
        if (value >= 0) Now.Scale = Math.Min(value, 100);
      }
    }
  }
}
