namespace Levelsim.Compiler;

// A place in the scripts that was made inert.
internal sealed class Site(Location location, string what) {
  public string File { get; } = location.SourceTree!.FilePath;
  public string Where { get; } = PlaceOf(location);
  public string What { get; } = Regex.Replace(what, @"\s+", " ");
  public int Number { get; set; }

  // Whether it is a call of Inert.Call, which tells the model when it is reached.
  public bool Runs { get; init; }

  // Whether it may decide what the loading code does.
  public bool Matters { get; set; }

  // The names of what code that is gone would have set, and of the methods that have lost a caller.
  public HashSet<string> Unset { get; } = [];
  public HashSet<string> Uncalled { get; } = [];

  public static string PlaceOf(Location location) =>
      $"{location.SourceTree?.FilePath}:{location.GetLineSpan().StartLinePosition.Line + 1}";

  // Notes what is lost with this code.
  public void Lose(SyntaxNode code, SemanticModel model) {
    Unset.UnionWith(Influence.SetIn(code, model));
    Uncalled.UnionWith(code.DescendantNodesAndSelf().OfType<SimpleNameSyntax>()
        .Select(name => model.GetSymbolInfo(name))
        .Select(info => info.Symbol ?? info.CandidateSymbols.FirstOrDefault()).OfType<IMethodSymbol>()
        .Select(Influence.NameOf));
    Matters |= Sites.LoadingCall.IsMatch(code.ToString());
  }
}

// All that was made inert, and how much code there was.
internal sealed class Sites {
  // A file that has one of these is loading code.
  public static readonly Regex LoadingCall = new(
      @"\b((Un)?[lL]oadScene(Async)?|LoadLevel\w*|ActivateAsync)\s*\(|\b(allowSceneActivation|timeScale)\s*=[^=]");

  // By file: the line of each statement, and the line on which it or its head ends.
  private readonly Dictionary<string, List<(int First, int Last)>> statements = [];

  public List<Site> All { get; } = [];
  public HashSet<string> LoadingFiles { get; } = [];

  public void CountStatements(IEnumerable<SyntaxTree> trees) {
    foreach (SyntaxTree tree in trees) {
      if (LoadingCall.IsMatch(tree.ToString())) LoadingFiles.Add(tree.FilePath);
      int LineAt(int position) => tree.GetText().Lines.IndexOf(position) + 1;
      statements[tree.FilePath] = [.. tree.GetRoot().DescendantNodes()
          .Where(node => node is ArrowExpressionClauseSyntax or (StatementSyntax and not BlockSyntax))
          .Select(node => (LineAt(node.SpanStart),
              LineAt(node.ChildNodes().OfType<StatementSyntax>().FirstOrDefault()?.FullSpan.Start - 1
                  ?? node.Span.End)))];
    }
  }

  // Numbers the site. It is told of only once its edit is made.
  public Site Reserve(Site site) {
    site.Number = All.Count;
    All.Add(site);
    return site;
  }

  public HashSet<Site> Made { get; } = [];

  public object Summary(SortedDictionary<string, string> notes) {
    HashSet<string> places = [.. Made.Select(site => site.Where)];
    int Inert(string file) => statements[file].Count(each =>
        Enumerable.Range(each.First, Math.Max(1, each.Last - each.First + 1))
            .Any(line => places.Contains($"{file}:{line}")));
    return new {
      statements = statements.Values.Sum(list => list.Count),
      inert_statements = statements.Keys.Sum(Inert),
      loading_statements = LoadingFiles.Sum(file => statements[file].Count),
      inert_loading_statements = LoadingFiles.Sum(Inert),
      in_loading_code = Made.Where(site => LoadingFiles.Contains(site.File)).GroupBy(site => site.Where)
            .Select(group => new { where = group.Key, what = group.MinBy(site => site.Number)!.What }),
      notes = notes.Select(note => new { topic = note.Key, text = note.Value }),
    };
  }
}
