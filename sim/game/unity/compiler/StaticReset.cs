namespace Levelsim.Compiler;

/// <summary>
/// Lets one process play many runs. Each static field becomes a property of the same name, whose first use in a run
/// initialises all statics of its class again, in their order and as lazily as .NET would.
/// </summary>
internal static class StaticReset {
  // Before the name of the field that holds a static's value.
  public const string Prefix = "__static_";

  public static IEnumerable<Edit> In(Sources sources) {
    List<SyntaxNode> nodes = [.. sources.Compilation.SyntaxTrees.SelectMany(tree => tree.GetRoot().DescendantNodes())];
    IEnumerable<Edit> classes = nodes.OfType<TypeDeclarationSyntax>()
        .Where(part => part is not InterfaceDeclarationSyntax)
        .GroupBy(part => sources.ModelOf(part.SyntaxTree).GetDeclaredSymbol(part), SymbolEqualityComparer.Default)
        .SelectMany(parts => InClass([.. parts]));
    return classes.Concat(nodes.OfType<AssignmentExpressionSyntax>().SelectMany(node => SplitAwait(node, sources)));
  }

  private static bool Has(MemberDeclarationSyntax member, SyntaxKind modifier) => member.Modifiers.Any(modifier);

  private static List<Edit> InClass(TypeDeclarationSyntax[] parts) {
    List<Edit> edits = [];
    string clear = "", initialise = "", construct = "";
    List<MemberDeclarationSyntax> statics = [.. parts.SelectMany(part => part.Members)
        .Where(member => Has(member, SyntaxKind.StaticKeyword))];
    string Storage(TypeSyntax type, string name, EqualsValueClauseSyntax? value) {
      clear += $"{Prefix}{name} = default; ";
      if (value == null) return $" static {type} {Prefix}{name};";
      initialise += $"__initialise_{name}(); ";
      return $" static {type} {Prefix}{name}; static void __initialise_{name}() {{ {type} __value {value}; {Prefix}{name} = __value; }}";
    }

    foreach (MemberDeclarationSyntax member in statics) {
      string modifiers = string.Join(" ",
          member.Modifiers.Select(token => token.Text).Where(word => word is not ("readonly" or "volatile")));
      if (member is BaseFieldDeclarationSyntax { Declaration: { } fields }) {
        edits.Add(Edit.Replace(member, string.Concat(fields.Variables.Select(field =>
            $"{modifiers} ref {fields.Type} {field.Identifier} {{ get {{ __Reset(); return ref {Prefix}{field.Identifier.ValueText}; }} }}"
            + Storage(fields.Type, field.Identifier.ValueText, field.Initializer)))));
      } else if (member is PropertyDeclarationSyntax { AccessorList.Accessors: var accessors } property
            && accessors.Count > 0 && accessors.All(each => each.Body == null && each.ExpressionBody == null)) {
        string name = property.Identifier.ValueText;
        edits.Add(Edit.Replace(member,
            $"{modifiers} {property.Type} {property.Identifier} {{ get {{ __Reset(); return {Prefix}{name}; }} "
            + $"set {{ __Reset(); {Prefix}{name} = value; }} }}" + Storage(property.Type, name, property.Initializer)));
      } else if (member is ConstructorDeclarationSyntax constructor) {
        construct = "__Construct();";
        edits.Add(Edit.Replace(constructor.Identifier, "void __Construct"));
      }
    }
    if (edits.Count == 0) return edits;

    string added = "static int __run; static bool __Reset() { if (__run == Levelsim.Statics.Run) return true; "
        + $"__run = Levelsim.Statics.Run; {clear}{initialise}{construct} return true; }}";
    if (construct != "") {
      // A static constructor also runs before the first call of a static method, and before the first instance.
      if (parts[0] is ClassDeclarationSyntax && !parts.Any(part => Has(part, SyntaxKind.StaticKeyword)))
        added += " readonly bool __isReset = __Reset();";
      edits.AddRange(statics.OfType<MethodDeclarationSyntax>().Where(method => method.Body != null)
          .Select(method => Edit.After(method.Body!.OpenBraceToken, "__Reset();")));
    }
    edits.Add(Edit.Before(parts[0].CloseBraceToken, added));
    return edits;
  }

  // C# cannot hold a reference to such a property while it awaits the value for it.
  private static Edit[] SplitAwait(AssignmentExpressionSyntax assignment, Sources sources) {
    if (assignment.Parent is not ExpressionStatementSyntax statement
        || !assignment.Right.DescendantNodesAndSelf(node => node is not AnonymousFunctionExpressionSyntax)
        .Any(node => node is AwaitExpressionSyntax)) return [];
    SemanticModel model = sources.ModelOf(assignment.SyntaxTree);
    if (!assignment.Left.DescendantNodesAndSelf()
        .Any(part => model.GetSymbolInfo(part).Symbol is {
          IsStatic: true, Kind: SymbolKind.Field
            or SymbolKind.Property
        })) return [];
    return [new Edit(statement.SyntaxTree, TextSpan.FromBounds(statement.SpanStart, assignment.OperatorToken.Span.End),
        "{ var __awaited ="),
      Edit.After(statement, $" {assignment.Left} {assignment.OperatorToken} __awaited; }}".ReplaceLineEndings(" "))];
  }
}
