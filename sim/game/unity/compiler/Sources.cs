namespace Levelsim.Compiler;

// A change to a script's text. Every line keeps its number.
internal sealed record Edit(SyntaxTree Tree, TextSpan Span, string Text) {
  // Called if the edit is made, which one that holds another is not.
  public Action? Made { get; init; }

  public static Edit Replace(SyntaxNodeOrToken old, string text) => new(old.SyntaxTree!, old.Span, text);
  public static Edit Before(SyntaxNodeOrToken place, string text) =>
      new(place.SyntaxTree!, new(place.Span.Start, 0), text);
  public static Edit After(SyntaxNodeOrToken place, string text) =>
      new(place.SyntaxTree!, new(place.Span.End, 0), text);

  // Removes an item of a list with its comma.
  public static Edit RemoveItem(SyntaxNode item) {
    SyntaxToken next = item.GetLastToken().GetNextToken(), previous = item.GetFirstToken().GetPreviousToken();
    return new(item.SyntaxTree, next.IsKind(SyntaxKind.CommaToken) ? TextSpan.FromBounds(item.SpanStart, next.Span.End)
        : previous.IsKind(SyntaxKind.CommaToken) ? TextSpan.FromBounds(previous.SpanStart, item.Span.End) : item.Span,
            "");
  }

  public static string LineBreaksOf(string text) => new('\n', SourceText.From(text).Lines.Count - 1);
}

// The scripts of one assembly, as they are rewritten.
internal sealed class Sources(string name, IEnumerable<SyntaxTree> trees, Stubs stubs, MetadataReference[] references) {
  private readonly Dictionary<SyntaxTree, SemanticModel> models = [];
  private MetadataReference? stubsUsed;
  private CSharpCompilation compilation = CSharpCompilation.Create(name, trees, references,
      new(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true, concurrentBuild: false, warningLevel: 0,
          deterministic: true));

  public Stubs Stubs => stubs;

  public CSharpCompilation Compilation {
    get {
      if (stubsUsed == null) Apply([]);
      return compilation;
    }
  }

  public static bool IsError(Diagnostic diagnostic) => diagnostic.Severity == DiagnosticSeverity.Error;

  public SemanticModel ModelOf(SyntaxTree tree) =>
      models.TryGetValue(tree, out SemanticModel? model) ? model : models[tree] = Compilation.GetSemanticModel(tree);

  // Of edits that overlap, the smallest is made.
  public void Apply(IEnumerable<Edit> edits) {
    foreach (IGrouping<SyntaxTree, Edit> group in edits.ToList().GroupBy(edit => edit.Tree)) {
      SourceText text = group.Key.GetText();
      List<Edit> chosen = [];
      foreach (Edit edit in group.OrderBy(edit => edit.Span.Length)) {
        if (!chosen.Any(other => edit.Span.Start < other.Span.End && other.Span.Start < edit.Span.End))
          chosen.Add(edit);
      }
      chosen.ForEach(edit => edit.Made?.Invoke());
      text = text.WithChanges(chosen.OrderBy(edit => edit.Span.Start).Select(edit => new TextChange(edit.Span,
          edit.Text.PadRight(edit.Text.Length
              + Math.Max(0, Edit.LineBreaksOf(text.ToString(edit.Span)).Length - Edit.LineBreaksOf(edit.Text).Length),
                  '\n'))));
      compilation = compilation.ReplaceSyntaxTree(group.Key, CSharpSyntaxTree.ParseText(
          text.ToString(), (CSharpParseOptions)group.Key.Options, group.Key.FilePath, text.Encoding));
    }
    if (stubsUsed != stubs.Reference)
      compilation = compilation.WithReferences([.. references, stubsUsed = stubs.Reference]);
    models.Clear();
  }
}
