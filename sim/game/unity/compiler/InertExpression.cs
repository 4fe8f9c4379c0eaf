namespace Levelsim.Compiler;

/// <summary>
/// Puts a call of Inert.Call in the place of an expression that does not compile. Its operands are still evaluated,
/// a callback that waits for its end is still called, and a loop that waits for it ends.
/// </summary>
internal sealed class InertExpression(SemanticModel model, Sites sites) {
  public const string Call = "Levelsim.Inert.Call";

  private static readonly Regex Completion =
      new("omplete|inish|OnEnd|[eE]nded|Done|Then|Delay|After|loopPointReached|^stopped");
  private static readonly Regex Subscription =
      new("^(set)?[oO]n[A-Z]|Add|Remove|ubscribe|egister|Listen|Bind|Until|While|Repeat|Schedule");
  private static readonly Regex WaitWithCondition = new(@"Wait(Until|While)$");

  private readonly List<string> operands = [];
  private readonly List<SyntaxNode> dropped = [];
  private bool callsBack;

  // Null if no expression around the error can be replaced.
  public Edit? Replace(SyntaxNode error) {
    ExpressionSyntax? whole = Widen(error);
    if (whole == null) return null;
    if (whole.Parent is InitializerExpressionSyntax list && !list.IsKind(SyntaxKind.ArrayInitializerExpression)
        && (whole is AssignmentExpressionSyntax or InitializerExpressionSyntax || IsInert(whole)))
      return Edit.RemoveItem(whole);
    if (whole is InvocationExpressionSyntax { Expression: IdentifierNameSyntax { Identifier.Text: "nameof" } } named)
      return Edit.Replace(whole, $"\"{named.ArgumentList.Arguments.ToString().Split('.')[^1].Trim()}\"");

    (ExpressionSyntax Test, bool Ends, bool IsBare)? loop = LoopTestAround(whole);
    whole = loop?.Test ?? whole;
    ITypeSymbol? own = model.GetTypeInfo(whole).Type, wanted = WantedType(whole);
    if (IsInertValue(own)) {
      if (loop != null)
        return Edit.Replace(whole, $"Levelsim.Inert.Is({(loop.Value.Ends ? "true" : "false")}, {whole})");
      if (wanted != null) return Edit.Replace(whole, Converted($"{whole}", wanted, whole));
    }
    // What is inert already and still does not fit takes the expression around it along.
    if (IsInert(whole) || (IsInertValue(own) && whole is IdentifierNameSyntax)) return Replace(whole.Parent!);
    // The engine's state is better left as it is than set to nothing.
    if (whole.Parent is AssignmentExpressionSyntax { Parent: ExpressionStatementSyntax } assignment
        && assignment.Right == whole
        && model.GetSymbolInfo(assignment.Left).Symbol is IPropertySymbol { ContainingAssembly.Name: "Levelsim.Unity" })
      (whole, wanted, own) = (assignment, null, null);

    Site site = sites.Reserve(new Site(error.GetLocation(), Describe(whole)) { Runs = true });
    CollectOperands(whole, isRoot: true);
    dropped.ForEach(code => site.Lose(code, model));
    bool isInLoadingCode = sites.LoadingFiles.Contains(site.File);
    site.Matters |= isInLoadingCode && (callsBack || loop is { IsBare: false });
    string text = $"{Call}({string.Join(", ", operands.Prepend($"{site.Number}"))})";
    if (loop != null) text = $"Levelsim.Inert.Is({(loop.Value.Ends ? "true" : "false")}, {text})";
    else if (whole.Parent is not ExpressionStatementSyntax && (wanted ?? Usable(own)) is { } type)
      text = Converted(text, type, whole);
    return Edit.Replace(whole, text) with { Made = () => sites.Made.Add(site) };
  }

  private static bool IsInert(ExpressionSyntax expression) =>
      expression is InvocationExpressionSyntax { Expression: MemberAccessExpressionSyntax access }
          && $"{access.Expression}" == "Levelsim.Inert";

  private static bool IsInertValue(ITypeSymbol? type) => type?.Name == "InertValue";

  private static ITypeSymbol? Usable(ITypeSymbol? type) =>
      type is null or { TypeKind: TypeKind.Error or TypeKind.Pointer } or { SpecialType: SpecialType.System_Void }
          or { IsRefLikeType: true }
          or { IsAnonymousType: true } || IsInertValue(type)
              || (type is INamedTypeSymbol named && named.TypeArguments.Any(each => each.TypeKind == TypeKind.Error))
          ? null : type;

  private static string Converted(string text, ITypeSymbol type, SyntaxNode place) {
    string name = type.ToDisplayString(SymbolDisplayFormat.FullyQualifiedFormat);
    // A colon ends an expression in an interpolated string.
    if (place.Ancestors().Any(each => each is InterpolationSyntax)) name = name.Replace("global::", "");
    return $"Levelsim.Inert.As<{name}>({text})";
  }

  private static string Describe(ExpressionSyntax whole) {
    string text = Regex.Replace($"{(whole is AssignmentExpressionSyntax assignment ? assignment.Left : whole)}",
        @"Levelsim\.\w+\.", "");
    for (string before = ""; before != text;) text = Regex.Replace(before = text, @"\s*\([^()]*\)\s*", "");
    return text.Length <= 80 ? text : text[..77] + "...";
  }

  // The smallest expression around the error that stands for a value by itself.
  private static ExpressionSyntax? Widen(SyntaxNode error) {
    foreach (SyntaxNode node in error.AncestorsAndSelf()) {
      if (node is StatementSyntax or MemberDeclarationSyntax) return null;
      if (node is not ExpressionSyntax expression || SyntaxFacts.IsInTypeOnlyContext(expression)) continue;
      if (node is DeclarationExpressionSyntax
          || (node is InitializerExpressionSyntax
          && node.Parent is not (InitializerExpressionSyntax or EqualsValueClauseSyntax))) continue;
      bool isPart = node.Parent switch {
        MemberAccessExpressionSyntax or MemberBindingExpressionSyntax or ConditionalAccessExpressionSyntax
            or NameColonSyntax or NameEqualsSyntax => true,
        InvocationExpressionSyntax or ElementAccessExpressionSyntax or PostfixUnaryExpressionSyntax
            or PatternSyntax => true,
        PrefixUnaryExpressionSyntax prefix => prefix.Kind() is SyntaxKind.PreIncrementExpression
            or SyntaxKind.PreDecrementExpression,
        AssignmentExpressionSyntax assignment => assignment.Left == node
            || assignment.Parent is ConditionalAccessExpressionSyntax,
        ArgumentSyntax argument => argument.RefKindKeyword != default
            || argument.Parent?.Parent is InvocationExpressionSyntax { Expression: IdentifierNameSyntax { Identifier.Text: "nameof" } },
        _ => false,
      };
      if (!isPart) return expression;
    }
    return null;
  }

  // The test that holds this, if it is part of a loop's condition, and the value with which it ends the loop.
  private static (ExpressionSyntax, bool, bool)? LoopTestAround(ExpressionSyntax expression) {
    static bool IsLogic(SyntaxNode? node) =>
        node?.Kind() is SyntaxKind.LogicalAndExpression or SyntaxKind.LogicalOrExpression
            or SyntaxKind.LogicalNotExpression;
    ExpressionSyntax? test = null;
    bool isNegated = false, isAlone = true;
    SyntaxNode node = expression;
    for (; node.Parent is ExpressionSyntax parent and not LambdaExpressionSyntax; node = parent) {
      if (IsLogic(parent)) test ??= (ExpressionSyntax)node;
      else if (test != null && parent is not ParenthesizedExpressionSyntax) return null;
      isNegated ^= parent.IsKind(SyntaxKind.LogicalNotExpression);
      isAlone &= !parent.IsKind(SyntaxKind.LogicalAndExpression);
    }
    test ??= (ExpressionSyntax)node;
    if (IsInert(test) && !$"{test}".StartsWith(Call)) return null;
    StatementSyntax? body = node.Parent switch {
      WhileStatementSyntax loop => loop.Statement,
      DoStatementSyntax loop => loop.Statement,
      ForStatementSyntax loop when loop.Condition == node => loop.Statement,
      _ => null,
    };
    if (body != null)
      return (test, isNegated, isAlone && body.DescendantNodesAndSelf().OfType<StatementSyntax>().All(each =>
          each is BlockSyntax or YieldStatementSyntax
              or ExpressionStatementSyntax { Expression: AwaitExpressionSyntax }));
    if (node.Parent is not LambdaExpressionSyntax { Parent: ArgumentSyntax { Parent.Parent: { } wait } }) return null;
    Match kind = WaitWithCondition.Match($"{wait.ChildNodes().First()}");
    return kind.Success ? (test, isNegated ^ (kind.Groups[1].Value == "Until"), isAlone) : null;
  }

  private ITypeSymbol? WantedType(ExpressionSyntax expression) {
    ITypeSymbol Special(SpecialType type) => model.Compilation.GetSpecialType(type);
    ITypeSymbol? TypeOf(ExpressionSyntax other) => Usable(model.GetTypeInfo(other).Type);
    switch (expression.Parent) {
      case ParenthesizedExpressionSyntax outer:
        return WantedType(outer);
      case IfStatementSyntax or WhenClauseSyntax:
      case ConditionalExpressionSyntax choice when choice.Condition == expression:
      case { } parent when parent.Kind() is SyntaxKind.LogicalAndExpression or SyntaxKind.LogicalOrExpression
          or SyntaxKind.LogicalNotExpression:
        return Special(SpecialType.System_Boolean);
      case ConditionalExpressionSyntax choice:
        return TypeOf(choice.WhenTrue == expression ? choice.WhenFalse : choice.WhenTrue) ?? WantedType(choice);
      case PrefixUnaryExpressionSyntax sign:
        return WantedType(sign) ?? Special(SpecialType.System_Single);
      case BinaryExpressionSyntax pair when pair.Kind() is not (SyntaxKind.IsExpression or SyntaxKind.AsExpression):
        ITypeSymbol? other = TypeOf(pair.Left == expression ? pair.Right : pair.Left);
        bool scales = pair.Kind() is SyntaxKind.MultiplyExpression or SyntaxKind.DivideExpression;
        return scales && other is { SpecialType: SpecialType.None } ? Special(SpecialType.System_Single) : other;
      case AssignmentExpressionSyntax assignment when assignment.Right == expression:
        return TypeOf(assignment.Left);
      case CastExpressionSyntax cast:
        return TypeOf(cast.Type);
      case ForEachStatementSyntax loop:
        return loop.Type.IsVar || TypeOf(loop.Type) is not { } item ? null
            : model.Compilation.CreateArrayTypeSymbol(item);
      case ArgumentSyntax { Parent: BracketedArgumentListSyntax { Parent: ElementAccessExpressionSyntax access } } when TypeOf(access.Expression) is IArrayTypeSymbol:
        return Special(SpecialType.System_Int32);
      case ArgumentSyntax { Parent: BaseArgumentListSyntax list } argument:
        return ParameterType(argument, list);
    }
    TypeInfo info = model.GetTypeInfo(expression);
    return SymbolEqualityComparer.Default.Equals(info.Type, info.ConvertedType) ? null : Usable(info.ConvertedType);
  }

  // Of the overload that fits most of the other arguments.
  private ITypeSymbol? ParameterType(ArgumentSyntax argument, BaseArgumentListSyntax list) {
    SymbolInfo called = model.GetSymbolInfo(list.Parent!);
    IParameterSymbol? ParameterOf(ArgumentSyntax each, IList<IParameterSymbol> all) => each.NameColon is { } named
        ? all.FirstOrDefault(parameter => parameter.Name == named.Name.Identifier.Text)
        : all.ElementAtOrDefault(list.Arguments.IndexOf(each));
    IList<IParameterSymbol>? best = called.CandidateSymbols.Append(called.Symbol)
        .Select(symbol => (IList<IParameterSymbol>?)((symbol as IMethodSymbol)?.Parameters
        ?? (symbol as IPropertySymbol)?.Parameters))
        .Where(all => all != null && all.Count >= list.Arguments.Count
        && all.Count(each => !each.IsOptional && !each.IsParams) <= list.Arguments.Count)
        .MaxBy(all => list.Arguments.Count(each => ParameterOf(each, all!) is { } parameter
        && model.ClassifyConversion(each.Expression, parameter.Type).IsImplicit));
    return best == null || ParameterOf(argument, best) is not { IsParams: false, Type: not ITypeParameterSymbol } meant
        ? null : Usable(meant.Type);
  }

  private void CollectOperands(SyntaxNode node, bool isRoot = false) {
    if (node is ArgumentSyntax { RefKindKeyword.Text: "out" } result) {
      operands.Add(result.Expression is DeclarationExpressionSyntax { Type.IsVar: true } declared
          ? $"Levelsim.Inert.Out(out Levelsim.InertValue {declared.Designation})"
          : $"{result.Expression}" == "_" ? "null" : $"Levelsim.Inert.Out(out {result.Expression})");
      return;
    }
    if (node is ExpressionSyntax expression) {
      SymbolInfo info = model.GetSymbolInfo(expression);
      ISymbol? symbol = info.Symbol ?? info.CandidateSymbols.FirstOrDefault();
      ITypeSymbol? type = model.GetTypeInfo(expression).Type;
      bool isPassed = isRoot || node.Parent is ArgumentSyntax
          || (node.Parent is AssignmentExpressionSyntax assignment && assignment.Right == node);
      if (node is AnonymousFunctionExpressionSyntax
          || (isPassed && node is SimpleNameSyntax or MemberAccessExpressionSyntax
          && (symbol is IMethodSymbol || type?.TypeKind == TypeKind.Delegate))) {
        AddCallback(expression, symbol as IMethodSymbol ?? (type as INamedTypeSymbol)?.DelegateInvokeMethod, isRoot);
        return;
      }
      bool isTarget = node.Parent is AssignmentExpressionSyntax set && set.Left == node;
      if (node is LiteralExpressionSyntax or BaseExpressionSyntax || symbol is INamespaceOrTypeSymbol) return;
      if (!isRoot && !isTarget && info.CandidateSymbols.IsEmpty && (Usable(type) != null || IsInertValue(type))
          && node is not (InitializerExpressionSyntax or DeclarationExpressionSyntax
              or ImplicitObjectCreationExpressionSyntax or ThrowExpressionSyntax)) {
        operands.Add($"{node}");
        return;
      }
    }
    // What is evaluated only on some condition is not evaluated at all.
    IEnumerable<SyntaxNode> parts = node switch {
      MemberAccessExpressionSyntax access => [access.Expression],
      ConditionalAccessExpressionSyntax or ConditionalExpressionSyntax or SwitchExpressionSyntax
          or IsPatternExpressionSyntax => node.ChildNodes().Take(1),
      BinaryExpressionSyntax pair when pair.Kind() is SyntaxKind.LogicalAndExpression or SyntaxKind.LogicalOrExpression
          or SyntaxKind.CoalesceExpression => [pair.Left],
      QueryExpressionSyntax or TypeSyntax or NameColonSyntax or NameEqualsSyntax => [],
      _ => node.ChildNodes(),
    };
    if (node is not (MemberAccessExpressionSyntax or TypeSyntax)) dropped.AddRange(node.ChildNodes().Except(parts));
    foreach (SyntaxNode part in parts) CollectOperands(part);
  }

  private void AddCallback(ExpressionSyntax callback, IMethodSymbol? signature, bool isRoot) {
    string taker = callback.Parent switch {
      ArgumentSyntax { NameColon: { } named } => $"{named.Name}",
      ArgumentSyntax { Parent.Parent: InvocationExpressionSyntax call } => call.Expression.GetLastToken().Text,
      AssignmentExpressionSyntax assignment when !assignment.IsKind(SyntaxKind.SubtractAssignmentExpression) =>
          assignment.Left.GetLastToken().Text,
      _ => "",
    };
    int count = signature?.Parameters.Length ?? -1;
    bool isValue = callback is LambdaExpressionSyntax { ExpressionBody: { } body }
        && body is not (InvocationExpressionSyntax or AssignmentExpressionSyntax
        or ConditionalAccessExpressionSyntax or AwaitExpressionSyntax or PostfixUnaryExpressionSyntax);
    bool waitsForEnd = Completion.IsMatch(taker)
        || (count == 0 && callback.Parent is ArgumentSyntax && taker != "" && !Subscription.IsMatch(taker));
    if (isRoot || isValue || !waitsForEnd || count is < 0 or > 1) {
      if (callback.Parent?.Kind() != SyntaxKind.SubtractAssignmentExpression && !taker.StartsWith("Remove"))
        dropped.Add(callback);
      return;
    }
    callsBack = true;
    string parameter = count == 0 ? ""
        : $"<{Usable(signature!.Parameters[0].Type)?.ToDisplayString() ?? "Levelsim.InertValue"}>";
    operands.Add($"Levelsim.Inert.Later{parameter}({callback})");
  }
}
