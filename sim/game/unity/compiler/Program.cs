global using System;
global using System.Collections.Generic;
global using System.IO;
global using System.Linq;
global using System.Text.RegularExpressions;
global using Microsoft.CodeAnalysis;
global using Microsoft.CodeAnalysis.CSharp;
global using Microsoft.CodeAnalysis.CSharp.Syntax;
global using Microsoft.CodeAnalysis.Text;
using System.Text.Json;
using Microsoft.CodeAnalysis.Emit;

namespace Levelsim.Compiler;

// Compiles a Unity project's scripts against the model, and writes scripts.json beside them.
internal static class Program {
  // The folders of the project, of the output and of .NET's reference assemblies, and the model.
  private static int Main(string[] arguments) {
    try {
      Compile(arguments[0], arguments[1], [.. Directory.GetFiles(arguments[2], "*.dll"), arguments[3]]);
      return 0;
    } catch (InvalidDataException error) {
      Console.Error.WriteLine(error.Message);
      return 2;
    }
  }

  private static void Compile(string project, string output, string[] libraries) {
    List<MetadataReference> shared = [.. libraries.Select(path => MetadataReference.CreateFromFile(path))];
    var stubs = new Stubs(shared);
    var sites = new Sites();
    var scripts = new ProjectScripts(project, File.ReadAllLines(Path.Combine(output, "sources.txt")));
    var compiled = new Dictionary<AssemblyDefinition, Sources>();
    var images = new Dictionary<AssemblyDefinition, MetadataReference>();
    foreach (AssemblyDefinition definition in scripts.InBuildOrder()) {
      var sources = new Sources(definition.Name, scripts.Parse(definition), stubs,
          [.. shared, .. definition.AllReferences().Where(images.ContainsKey).Select(used => images[used])]);
      sites.CountStatements(sources.Compilation.SyntaxTrees);
      new ErrorMender(sources, sites).MendAll();
      sources.Apply(sources.Compilation.SyntaxTrees.SelectMany(tree => Redirects.In(sources.ModelOf(tree), stubs)));
      sources.Apply(StaticReset.In(sources));
      string file = Path.Combine(output, definition.Name + ".dll");
      if (!Emit(sources.Compilation, file).Success) {
        new ErrorMender(sources, sites).MendAll();
        if (Emit(sources.Compilation, file).Diagnostics.FirstOrDefault(Sources.IsError) is { } error)
          throw new InvalidDataException(error.ToString());
      }
      compiled[definition] = sources;
      images[definition] = MetadataReference.CreateFromFile(file);
    }
    Emit(stubs.Compilation, Path.Combine(output, Stubs.AssemblyName + ".dll"));

    var influence = new Influence([.. compiled.Values], sites);
    File.WriteAllText(Path.Combine(output, "scripts.json"), JsonSerializer.Serialize(new {
      assemblies = compiled.Keys.Select(definition => definition.Name),
      classes = compiled.Values.SelectMany(ClassesByFile).ToDictionary(),
      sites = sites.All.Select(site =>
          new { where = site.Where, what = site.What, matters = site.Matters, runs = site.Runs }),
      doubted_lines = influence.DoubtedLines,
      loading_files = sites.LoadingFiles,
      inert = sites.Summary(scripts.Notes),
    }));
  }

  private static EmitResult Emit(CSharpCompilation compilation, string file) {
    using FileStream stream = File.Create(file);
    return compilation.Emit(stream, options: new EmitOptions(debugInformationFormat: DebugInformationFormat.Embedded));
  }

  // A scene names a script by its file. The class of the file's name is meant, or else its first.
  private static IEnumerable<(string, string)> ClassesByFile(Sources sources) {
    foreach (SyntaxTree tree in sources.Compilation.SyntaxTrees) {
      SemanticModel model = sources.ModelOf(tree);
      INamedTypeSymbol? meant = tree.GetRoot().DescendantNodes(node => node is not TypeDeclarationSyntax)
          .OfType<ClassDeclarationSyntax>().Select(node => model.GetDeclaredSymbol(node)!)
          .Where(type => !type.IsAbstract && !type.IsGenericType && type.BaseType?.BaseType != null)
          .MinBy(type => type.Name != Path.GetFileNameWithoutExtension(tree.FilePath));
      if (meant != null) yield return (tree.FilePath, $"{meant}, {sources.Compilation.AssemblyName}");
    }
  }
}
