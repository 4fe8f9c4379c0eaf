namespace Levelsim.Compiler;

/// <summary>
/// Follows what was made inert through the variables, fields and methods that get their values from it. That tells
/// which lines may fail because of it, and whether it may decide what the loading code does.
/// </summary>
internal sealed class Influence {
  // A statement, or the head of one, with the names that it reads and sets.
  private sealed record Step(SyntaxNode Code, string Member, List<string> Reads, List<string> Sets, List<Site> Sites,
      Step? Guard) {
    public Site? Doubt { get; set; }
  }

  private readonly Sites sites;
  private readonly List<Step> steps = [];
  private readonly Dictionary<string, Site> doubted = [];

  // By "file:line": the number of a site that the line depends on.
  public Dictionary<string, int> DoubtedLines { get; } = [];

  public Influence(Sources[] assemblies, Sites sites) {
    this.sites = sites;
    if (sites.Made.Count == 0) return;
    foreach (Sources sources in assemblies) {
      foreach (SyntaxTree tree in sources.Compilation.SyntaxTrees) AddSteps(sources.ModelOf(tree));
    }
    MarkLostCode();
    Spread();
    foreach (Step step in steps.Where(step => step.Doubt != null)) {
      FileLinePositionSpan lines = step.Code.GetLocation().GetLineSpan();
      for (int line = lines.StartLinePosition.Line; line <= lines.EndLinePosition.Line; line++)
        DoubtedLines.TryAdd($"{lines.Path}:{line + 1}", step.Doubt!.Number);
      if (sites.LoadingFiles.Contains(lines.Path) && DecidesLoading(step.Code)) step.Doubt!.Matters = true;
    }
  }

  public static string NameOf(ISymbol symbol) => symbol is ILocalSymbol or IParameterSymbol
      ? $"{NameOf(symbol.ContainingSymbol)}/{symbol.Name}"
      : $"{symbol.ContainingType?.OriginalDefinition.Name}.{symbol.Name.Replace(StaticReset.Prefix, "")}";

  // The variables, fields and properties that this code assigns, or collections that it adds to.
  public static IEnumerable<string> SetIn(SyntaxNode code, SemanticModel model) =>
      code.DescendantNodesAndSelf().Select(node => node switch {
        VariableDeclaratorSyntax or SingleVariableDesignationSyntax => model.GetDeclaredSymbol(node),
        AssignmentExpressionSyntax assignment => Target(assignment.Left, model),
        PostfixUnaryExpressionSyntax step => Target(step.Operand, model),
        ArgumentSyntax argument when argument.RefKindKeyword != default => Target(argument.Expression, model),
        MemberAccessExpressionSyntax { Name.Identifier.Text: "Add" or "Enqueue" or "Push" or "Remove" } call =>
            Target(call.Expression, model),
        _ => null,
      }).Where(IsOfGame).Select(symbol => NameOf(symbol!));

  private static ISymbol? Target(ExpressionSyntax place, SemanticModel model) =>
      model.GetSymbolInfo(place is ElementAccessExpressionSyntax item ? item.Expression : place).Symbol;

  private static bool IsOfGame(ISymbol? symbol) =>
      symbol is ILocalSymbol or IParameterSymbol or IFieldSymbol or IPropertySymbol or IMethodSymbol or IEventSymbol
      && symbol.ContainingAssembly?.Name is { } assembly && !assembly.StartsWith("System.")
      && !assembly.StartsWith("Levelsim.");

  private static bool IsCondition(SyntaxNode code) =>
      code.Parent is IfStatementSyntax or WhileStatementSyntax or DoStatementSyntax
      or ForStatementSyntax or ForEachStatementSyntax or SwitchStatementSyntax && code is ExpressionSyntax;

  // A load, a wait on a condition, or a branch that holds a load or a wait, or that leaves its method early.
  private static bool DecidesLoading(SyntaxNode code) {
    string text = $"{code}";
    // Whether a loop that was made to end at once matters is known when that is done.
    if (text.Contains("Levelsim.Inert.Is(")) return false;
    if (!IsCondition(code)) return Sites.LoadingCall.IsMatch(text) || Regex.IsMatch(text, "Wait(Until|While)");
    return Sites.LoadingCall.IsMatch($"{code.Parent}")
        || code.Parent!.DescendantNodes().Any(node => node is YieldStatementSyntax or AwaitExpressionSyntax)
        || (Leaves(code.Parent) && Sites.LoadingCall.IsMatch($"{code.FirstAncestorOrSelf<MemberDeclarationSyntax>()}"));
  }

  private static bool Leaves(SyntaxNode statement) => statement.DescendantNodes().Any(node =>
      node.Kind() is SyntaxKind.ReturnStatement or SyntaxKind.YieldBreakStatement or SyntaxKind.ContinueStatement);

  private void AddSteps(SemanticModel model) {
    foreach (MemberDeclarationSyntax member in model.SyntaxTree.GetRoot().DescendantNodes()
        .OfType<MemberDeclarationSyntax>()) {
      if (member is BaseTypeDeclarationSyntax or BaseNamespaceDeclarationSyntax) continue;
      AddSteps(member, model.GetDeclaredSymbol(member) is { } symbol ? NameOf(symbol) : "", null, model);
    }
  }

  // `guard` is the nearest condition that decides whether the code runs.
  private void AddSteps(SyntaxNode code, string member, Step? guard, SemanticModel model) {
    foreach (SyntaxNode child in code.ChildNodes()) {
      if (child is ExpressionSyntax and not TypeSyntax or VariableDeclarationSyntax || IsCondition(child)) {
        Step step = AddStep(child, member, guard, model);
        if (IsCondition(child)) guard = step;
        continue;
      }
      int first = steps.Count;
      AddSteps(child, member, guard, model);
      if (child is IfStatementSyntax && Leaves(child) && first < steps.Count) guard = steps[first];
    }
  }

  private Step AddStep(SyntaxNode code, string member, Step? guard, SemanticModel model) {
    var step = new Step(code, member, [], [.. SetIn(code, model)], [], guard);
    if (code.Parent is ReturnStatementSyntax or ArrowExpressionClauseSyntax or EqualsValueClauseSyntax)
      step.Sets.Add(member);
    if (code.Parent is ForEachStatementSyntax loop) step.Sets.Add(NameOf(model.GetDeclaredSymbol(loop)!));
    foreach (SyntaxNode node in code.DescendantNodesAndSelf()) {
      if (node is InvocationExpressionSyntax { Expression: MemberAccessExpressionSyntax { Name.Identifier.Text: "Call" } } call
          && $"{call.Expression}" == InertExpression.Call)
        step.Sites.Add(sites.All[int.Parse($"{call.ArgumentList.Arguments[0]}")]);
      if (node is SimpleNameSyntax && model.GetSymbolInfo(node).Symbol is { } symbol && IsOfGame(symbol))
        step.Reads.Add(NameOf(symbol));
    }
    steps.Add(step);
    return step;
  }

  private void MarkLostCode() {
    ILookup<string, Step> byMember = steps.ToLookup(step => step.Member);
    HashSet<string> stillCalled = [.. steps.SelectMany(step => step.Reads.Where(name => name != step.Member))];
    foreach (Site site in sites.Made.OrderBy(site => site.Number)) {
      HashSet<string> lost = [.. site.Uncalled];
      // What lost code alone calls is lost with it, but only so far is followed.
      lost.UnionWith(site.Uncalled.SelectMany(name => byMember[name]).SelectMany(step => step.Reads)
          .Where(byMember.Contains).ToList());
      site.Matters |= lost.SelectMany(name => byMember[name]).Any(step => Sites.LoadingCall.IsMatch($"{step.Code}"));
      IEnumerable<string> unset = site.Uncalled.Where(name => !stillCalled.Contains(name))
          .SelectMany(name => byMember[name]).SelectMany(step => step.Sets);
      foreach (string name in site.Unset.Concat(unset)) doubted.TryAdd(name, site);
    }
  }

  private void Spread() {
    for (bool hasGrown = true; hasGrown;) {
      hasGrown = false;
      foreach (Step step in steps.Where(step => step.Doubt == null)) {
        step.Doubt = step.Sites.FirstOrDefault()
            ?? step.Reads.Select(name => doubted.GetValueOrDefault(name)).FirstOrDefault(site => site != null)
            ?? step.Guard?.Doubt;
        if (step.Doubt == null) continue;
        hasGrown = true;
        foreach (string name in step.Sets) doubted.TryAdd(name, step.Doubt);
      }
    }
  }
}
