namespace Levelsim.Compiler;

// Points what would follow the wall clock, use another thread or leave the game at the model's stand-ins.
internal static class Redirects {
  private static readonly Dictionary<string, string> Members = new() {
    ["Task.Delay"] = "MainThread.Delay",
    ["Task.Run"] = "MainThread.Run",
    ["TaskFactory.StartNew"] = "MainThread.Run",
    ["ThreadPool.QueueUserWorkItem"] = "MainThread.Queue",
    ["Thread.Sleep"] = "MainThread.Sleep",
    ["DateTime.Now"] = "Surroundings.Now",
    ["DateTime.UtcNow"] = "Surroundings.Now",
    ["DateTime.Today"] = "Surroundings.Now.Date",
    ["DateTimeOffset.Now"] = "Surroundings.NowWithOffset",
    ["DateTimeOffset.UtcNow"] = "Surroundings.NowWithOffset",
    ["Environment.TickCount"] = "Surroundings.TickCount",
    ["Environment.Exit"] = "Surroundings.Exit",
    ["Guid.NewGuid"] = "Surroundings.NewGuid",
    ["GC.Collect"] = "Surroundings.Collect",
  };

  // Methods for which the model has an extension method of this name.
  private static readonly Dictionary<string, string> Extensions = new() {
    ["Task.ContinueWith"] = "ContinueOnMainThread",
    ["Task.ConfigureAwait"] = "StayOnMainThread",
    ["CancellationTokenSource.CancelAfter"] = "CancelAfterSimulated",
    ["String.GetHashCode"] = "GetRepeatableHashCode",
  };

  // These become unknown types, and so all use of them becomes inert.
  private static readonly string[] Forbidden = ["Thread",
    "Timer",
    "Process",
    "Parallel",
    "HttpClient",
    "WebClient",
    "FileSystemWatcher"];

  private static readonly HashSet<string> Words =
      [.. Members.Keys.Concat(Extensions.Keys).Select(key => key.Split('.')[1]), .. Forbidden, "Stopwatch"];

  public static IEnumerable<Edit> In(SemanticModel model, Stubs stubs) =>
      model.SyntaxTree.GetRoot().DescendantNodes().SelectMany(node => node switch {
        SimpleNameSyntax name when Words.Contains(name.Identifier.Text) => Redirect(name, model, stubs),
        BaseObjectCreationExpressionSyntax creation => Redirect(creation, model),
        AwaitExpressionSyntax wait => Redirect(wait, model),
        YieldStatementSyntax { Expression: { } value } => MarkLine(value, model),
        _ => [],
      });

  private static bool IsOfDotNet(ISymbol? symbol) => symbol?.ContainingAssembly?.Name.StartsWith("System.") == true;

  private static Edit[] Redirect(SimpleNameSyntax name, SemanticModel model, Stubs stubs) {
    ISymbol? symbol = model.GetSymbolInfo(name).Symbol;
    if (!IsOfDotNet(symbol)) return [];
    SyntaxNode whole = name.Parent is QualifiedNameSyntax || (name.Parent as MemberAccessExpressionSyntax)?.Name == name
        ? name.Parent! : name;
    if (symbol is ITypeSymbol) {
      if (symbol.Name == "Stopwatch") return [Edit.Replace(whole, "Levelsim.Stopwatch")];
      if (whole.Parent is not MemberAccessExpressionSyntax)
        return Forbidden.Contains(symbol.Name) ? [stubs.Replace(name)] : [];
      return symbol.Name is "Process" or "Parallel" ? [Edit.Replace(whole, "Levelsim.UnknownType")] : [];
    }
    string key = $"{symbol!.ContainingType?.Name}.{symbol.Name}";
    if (Members.TryGetValue(key, out string? member))
      return [Edit.Replace(whole, $"Levelsim.{member}{(name as GenericNameSyntax)?.TypeArgumentList}")];
    return Extensions.TryGetValue(key, out string? extension) ? [Edit.Replace(name.Identifier, extension)] : [];
  }

  private static Edit[] Redirect(BaseObjectCreationExpressionSyntax creation, SemanticModel model) {
    if (creation.ArgumentList is not { } list || model.GetTypeInfo(creation).Type is not { } type || !IsOfDotNet(type))
      return [];
    if (type.Name == "Random" && list.Arguments.Count == 0)
      return [Edit.After(list.OpenParenToken, "Levelsim.Surroundings.NextSeed()")];
    if (type.Name != "CancellationTokenSource" || list.Arguments.Count != 1) return [];
    return [new Edit(creation.SyntaxTree, TextSpan.FromBounds(creation.SpanStart, list.SpanStart),
        "Levelsim.MainThread.CancelledAfter")];
  }

  // Files are read and written on other threads.
  private static Edit[] Redirect(AwaitExpressionSyntax wait, SemanticModel model) =>
      model.GetSymbolInfo(wait.Expression).Symbol is IMethodSymbol method
          && $"{method.ContainingNamespace}" == "System.IO"
          ? [Edit.Before(wait.Expression, "Levelsim.MainThread.Finished("), Edit.After(wait.Expression, ")")] : [];

  // A story can then say on which line a coroutine is stuck.
  private static Edit[] MarkLine(ExpressionSyntax value, SemanticModel model) {
    if (model.GetEnclosingSymbol(
        value.SpanStart) is not IMethodSymbol { ReturnType: INamedTypeSymbol { Name: "IEnumerator", Arity: 0 } })
      return [];
    string place = SymbolDisplay.FormatLiteral(Site.PlaceOf(value.GetLocation()), quote: true);
    return [Edit.Before(value, $" Levelsim.Lines.YieldAt({place}, "), Edit.After(value, ")")];
  }
}
