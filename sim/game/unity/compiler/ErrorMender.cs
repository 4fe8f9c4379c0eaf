namespace Levelsim.Compiler;

/// <summary>
/// Rewrites scripts until they compile. Each error gets the smallest change that may cure it, and one that stays
/// gets a larger one in the next round: an expression, then its statement, then its member.
/// </summary>
internal sealed class ErrorMender(Sources sources, Sites sites) {
  private const int MostRounds = 200;

  private static readonly string[] UnknownTypeErrors = ["CS0246",
    "CS0234",
    "CS0426",
    "CS0305",
    "CS0308",
    "CS1069",
    "CS0118"];
  private static readonly string[] OverrideErrors = ["CS0115",
    "CS0505",
    "CS0506",
    "CS0507",
    "CS0508",
    "CS0544",
    "CS1715"];

  public void MendAll() {
    // Once a file compiles, only a change to a declaration can break it again.
    HashSet<string> sound = [];
    for (int round = 0; ; round++) {
      List<Diagnostic> errors = [.. sources.Compilation.GetDeclarationDiagnostics().Where(Sources.IsError)];
      if (errors.Count == 0) {
        foreach (SyntaxTree tree in sources.Compilation.SyntaxTrees.Where(tree => !sound.Contains(tree.FilePath))) {
          int before = errors.Count;
          errors.AddRange(sources.ModelOf(tree).GetDiagnostics().Where(Sources.IsError));
          if (errors.Count == before) sound.Add(tree.FilePath);
        }
      } else {
        sound.Clear();
      }
      if (errors.Count == 0) return;
      if (round == MostRounds || errors.Any(error => !error.Location.IsInSource))
        throw new InvalidDataException(
            $"{Site.PlaceOf(errors[0].Location)}: levelsim cannot compile this: {errors[0].GetMessage()}");

      // An unknown type causes other errors, which go when it has a stub.
      List<Edit> edits = [.. errors.Select(MendName).OfType<Edit>()];
      HashSet<SyntaxTree> renamed = [.. edits.Select(edit => edit.Tree)];
      edits.AddRange(errors.Where(error => !renamed.Contains(error.Location.SourceTree!)).Select(Mend));
      sources.Apply(edits.DistinctBy(edit => (edit.Tree, edit.Span)));
    }
  }

  private static SyntaxNode NodeOf(Diagnostic error) =>
      error.Location.SourceTree!.GetRoot().FindNode(error.Location.SourceSpan, getInnermostNodeForTie: true);

  private Edit? MendName(Diagnostic error) {
    SyntaxNode node = NodeOf(error);
    SemanticModel model = sources.ModelOf(node.SyntaxTree);
    if (node.FirstAncestorOrSelf<UsingDirectiveSyntax>() is { } import
        && (import.Alias == null || error.Id is "CS1537" or "CS0576"))
      return Edit.Replace(import, "");
    if (node.FirstAncestorOrSelf<AttributeSyntax>() is { } attribute) return RemoveAttribute(attribute, model);
    // .NET has types that Unity's older library lacks, and which a game may therefore declare.
    if (error.Id == "CS0104" && node is IdentifierNameSyntax or GenericNameSyntax
        && model.GetSymbolInfo(node).CandidateSymbols.MinBy(type => $"{type}".StartsWith("System.")) is { } meant)
      return Edit.Replace(node, $"{meant.ContainingNamespace}.{node}");
    if (!UnknownTypeErrors.Contains(error.Id) || node is not NameSyntax name) return null;
    while (name.Parent is NameSyntax whole) name = whole;
    return SyntaxFacts.IsInNamespaceOrTypeContext(name) && !name.ToString().StartsWith("Levelsim.")
        ? sources.Stubs.Replace(name) : null;
  }

  // An attribute such as [Inject] may have had its member set or called.
  private Edit RemoveAttribute(AttributeSyntax attribute, SemanticModel model) {
    var list = (AttributeListSyntax)attribute.Parent!;
    Edit edit = list.Attributes.Count == 1 ? Edit.Replace(list, "") : Edit.RemoveItem(attribute);
    if (!Regex.IsMatch(attribute.Name.ToString(),
        "Inject|Rpc|RPC|Command|SyncVar|Odin|Subscribe|Auto|Self|Child|GetComponent")) return edit;
    var site = new Site(attribute.GetLocation(), $"[{attribute.Name}] does nothing");
    SyntaxNode member = list.Parent is BaseFieldDeclarationSyntax field ? field.Declaration.Variables[0] : list.Parent!;
    if (model.GetDeclaredSymbol(member) is { } symbol)
      (symbol is IMethodSymbol ? site.Uncalled : site.Unset).Add(Influence.NameOf(symbol));
    return Noted(edit, site);
  }

  private Edit Mend(Diagnostic error) {
    SyntaxNode node = NodeOf(error);
    SemanticModel model = sources.ModelOf(node.SyntaxTree);
    if (error.Id is "CS0161" or "CS1643"
        && node.DescendantNodesAndSelf().OfType<BlockSyntax>().FirstOrDefault() is { } body)
      return Edit.Before(body.CloseBraceToken, "return default;");
    if (OverrideErrors.Contains(error.Id) && node is MemberDeclarationSyntax member)
      return RemoveOverride(member, model);
    if (MendConstant(node) is { } constant) return constant;
    if (node.FirstAncestorOrSelf<BaseTypeSyntax>() is { Parent: BaseListSyntax bases } type)
      return bases.Types.Count == 1 ? Edit.Replace(bases, "") : Edit.RemoveItem(type);
    if (node.FirstAncestorOrSelf<TypeParameterConstraintClauseSyntax>() is { } constraint)
      return Edit.Replace(constraint, "");
    if (node is ConstructorInitializerSyntax) return Edit.Replace(node, "");
    // The model lacks some abstract members, and has some that a later Unity dropped.
    if (node is ClassDeclarationSyntax { BaseList: { } inherited } && error.Id is "CS0534" or "CS7036" or "CS1729")
      return Edit.Replace(inherited.Types[0], "Levelsim.UnknownType");
    return new InertExpression(model, sites).Replace(node) ?? Remove(node, model);
  }

  private Edit? MendConstant(SyntaxNode node) {
    if (node.FirstAncestorOrSelf<SwitchLabelSyntax>() is { } label and not DefaultSwitchLabelSyntax)
      return Noted(Edit.Replace(label, "case var _ when 0.Equals(1):"),
          new Site(label.GetLocation(), $"{label} is never taken"));
    if (node.FirstAncestorOrSelf<EqualsValueClauseSyntax>() is { } value) {
      if (value.Parent is EnumMemberDeclarationSyntax) return Edit.Replace(value, "");
      if (value.Parent is ParameterSyntax && value.Value is not LiteralExpressionSyntax { Token.Text: "default" })
        return Edit.Replace(value.Value, "default");
    }
    SyntaxNode? declaration = node.FirstAncestorOrSelf<VariableDeclarationSyntax>()?.Parent;
    SyntaxToken keyword = declaration?.ChildTokens().FirstOrDefault(token => token.IsKind(SyntaxKind.ConstKeyword))
        ?? default;
    return keyword == default ? null : Edit.Replace(keyword, declaration is FieldDeclarationSyntax ? "static" : "");
  }

  private Edit RemoveOverride(MemberDeclarationSyntax member, SemanticModel model) {
    ISymbol symbol = model.GetDeclaredSymbol(member)!;
    IEnumerable<string> kept = member.Modifiers.Select(token => token.Text)
        .Where(word => word is not ("override" or "sealed"));
    if (!symbol.ContainingType.IsSealed && !symbol.IsAbstract) kept = kept.Append("virtual");
    var site = new Site(symbol.Locations[0], $"the base class never calls {symbol.Name}");
    site.Uncalled.Add(Influence.NameOf(symbol));
    return Noted(new Edit(member.SyntaxTree, member.Modifiers.Span, string.Join(" ", kept)), site);
  }

  private Edit Remove(SyntaxNode node, SemanticModel model) {
    SyntaxNode whole = node.AncestorsAndSelf().First(each =>
        each is (StatementSyntax and not (BlockSyntax or EmptyStatementSyntax)) or MemberDeclarationSyntax
            or UsingDirectiveSyntax or CompilationUnitSyntax);
    var site = new Site(node.GetLocation(),
        whole is StatementSyntax ? "the statement is left out" : "the declaration is left out");
    site.Lose(whole, model);
    // A wait stays a wait.
    string text = whole is not StatementSyntax ? ""
        : whole.DescendantNodesAndSelf().Any(each => each.IsKind(SyntaxKind.YieldReturnStatement))
        && $"{whole}" != "yield return default;" ? "yield return default;" : ";";
    return Noted(Edit.Replace(whole, text), site);
  }

  private Edit Noted(Edit edit, Site site) => edit with { Made = () => sites.Made.Add(sites.Reserve(site)) };
}
