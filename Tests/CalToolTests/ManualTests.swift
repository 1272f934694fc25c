import Foundation
import Testing

/// Keeps the README and the pages in `docs` true to the code.
struct ManualTests {
    private static let root: URL = URL(filePath: "../..", relativeTo: URL(filePath: #filePath)).standardizedFileURL

    @Test func everySwiftBlockIsACompiledSnippet() throws {
        let snippets = try files(in: "Snippets", endingIn: ".swift").flatMap { parts(ofSnippet: try lines(of: $0)) }
        var shown: Set<[String]> = []
        for page in try ["README.md"] + files(in: "docs", endingIn: ".md") {
            for block in try blocks("swift", in: page) {
                #expect(snippets.contains(block), "\(page) has code that is not in Snippets")
                shown.insert(block)
            }
        }
        #expect(!shown.isEmpty)
        #expect(Set(snippets).subtracting(shown).isEmpty, "no page shows these snippets")
    }

    @Test func theReadmeShowsWhatItsCommandsPrint() throws {
        let tool = try Tool()
        try FileManager.default.copyItem(
            atPath: Self.root.appending(path: "samples").path, toPath: tool.path("samples"))
        let recipe = try #require(try lines(of: "Makefile").drop { !$0.hasPrefix("demo:") }.dropFirst().first)
        let steps = try blocks("console", in: "README.md").flatMap(steps(in:))
        #expect(steps.count > 1)
        for (typed, shown) in steps {
            let command = typed == "make demo" ? recipe.replacing("\t$(TOOL)", with: "cal-tool") : typed
            try #require(command.hasPrefix("cal-tool "), "put other commands in an sh block")
            let outcome = try tool.shell("\"$0\"" + command.dropFirst("cal-tool".count) + " 2>&1")
            #expect(outcome.status == 0, "\(typed)")
            let printed = outcome.output.split(separator: "\n", omittingEmptySubsequences: false).dropLast()
            let comparable = shown.last == "…" ? printed.prefix(shown.count - 1) + ["…"] : printed
            #expect(comparable.map(String.init) == shown, "\(typed)")
        }
    }

    private func lines(of path: String) throws -> [String] {
        let text = try String(contentsOf: Self.root.appending(path: path), encoding: .utf8)
        return text.trimmingCharacters(in: .newlines).components(separatedBy: "\n")
    }

    private func files(in folder: String, endingIn suffix: String) throws -> [String] {
        try FileManager.default.contentsOfDirectory(atPath: Self.root.appending(path: folder).path)
            .filter { $0.hasSuffix(suffix) }.map { "\(folder)/\($0)" }
    }

    private func blocks(_ language: String, in page: String) throws -> [[String]] {
        runs(in: try lines(of: page), after: { $0 == "```\(language)" }, until: "```")
    }

    /// The parts between `// snippet.NAME` and `// snippet.end`, or the whole file if it has none.
    private func parts(ofSnippet lines: [String]) -> [[String]] {
        let end = "// snippet.end"
        let parts = runs(in: lines, after: { $0.hasPrefix("// snippet.") && $0 != end }, until: end)
        return parts.isEmpty ? [lines] : parts
    }

    private func runs(in lines: [String], after opens: (String) -> Bool, until end: String) -> [[String]] {
        lines.indices.filter { opens(lines[$0]) }.map { Array(lines[($0 + 1)...].prefix { $0 != end }) }
    }

    /// Each line after a prompt, with the output below it. A last line of `…` stands for the rest.
    private func steps(in block: [String]) -> [(typed: String, shown: [String])] {
        block.indices.filter { block[$0].hasPrefix("$ ") }.map { index in
            (String(block[index].dropFirst(2)), Array(block[(index + 1)...].prefix { !$0.hasPrefix("$ ") }))
        }
    }
}
