// The main assembly has a class of this name too.
static class Twin {
  public const string Name = "library";
}

public static class Library {
  public static class Twin {
    public static string Name => global::Twin.Name;
  }
}
