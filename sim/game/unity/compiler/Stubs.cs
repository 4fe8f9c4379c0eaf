namespace Levelsim.Compiler;

// Empty types that stand for those which neither the model nor the project has. All assemblies share them.
internal sealed class Stubs(IEnumerable<MetadataReference> references) {
  public const string AssemblyName = "Levelsim.Stubs";

  private readonly SortedSet<string> declarations = new(StringComparer.Ordinal);
  private CompilationReference? reference;

  public CSharpCompilation Compilation => (CSharpCompilation)Reference.Compilation;

  public CompilationReference Reference => reference ??= CSharpCompilation.Create(AssemblyName,
      [CSharpSyntaxTree.ParseText(string.Concat(declarations), encoding: System.Text.Encoding.UTF8)], references,
      new(OutputKind.DynamicallyLinkedLibrary)).ToMetadataReference();

  // Puts a stub in the place of the whole dotted name that has this part.
  public Edit Replace(NameSyntax name) {
    while (name.Parent is NameSyntax whole) name = whole;
    SimpleNameSyntax last = name switch {
      QualifiedNameSyntax dotted => dotted.Right,
      AliasQualifiedNameSyntax aliased => aliased.Name,
      _ => (SimpleNameSyntax)name,
    };
    bool isInterface = Regex.IsMatch(last.Identifier.Text, "^I[A-Z][a-z]")
        || (name.Parent?.Parent is BaseListSyntax list
        && (list.Types[0] != name.Parent || list.Parent is not ClassDeclarationSyntax));
    bool isException = name.Parent is CatchDeclarationSyntax || last.Identifier.Text.EndsWith("Exception");
    string space = isInterface ? "Levelsim.Interfaces" : "Levelsim.Stubs";
    string parameters = last.Arity == 0 ? ""
        : $"<{string.Join(",", Enumerable.Range(0, last.Arity).Select(i => $"T{i}"))}>";
    string declaration = isInterface ? $"interface {last.Identifier}{parameters}"
        : $"class {last.Identifier}{parameters} : {(isException ? "global::System.Exception" : "global::Levelsim.UnknownType")}";
    if (declarations.Add($"namespace {space} {{ public {declaration} {{}} }}")) reference = null;
    return Edit.Replace(name, $"{space}.{last}");
  }

  public static bool IsStub(ITypeSymbol? type) => type?.ContainingAssembly?.Name == AssemblyName;
}
