import Foundation
import Testing

/// Keeps the README and the pages in `docs` true to the code.
struct ManualTests {
    /// A line after a prompt, with the output below it. A last line of `…` stands for the rest.
    private struct Step {
        let typed: String
        let shown: [String]
    }

    private static let prompt: String = "$ "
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
        let samples = Self.root.appending(path: "samples")
        try FileManager.default.copyItem(atPath: samples.path, toPath: tool.path("samples"))

        let steps = try blocks("console", in: "README.md").flatMap(steps(in:))
        #expect(steps.count > 1)

        for step in steps {
            let command = try command(for: step)
            try #require(command.hasPrefix("cal-tool "), "put other commands in an sh block")

            let arguments = command.dropFirst("cal-tool ".count)
            let outcome = try tool.shell("\"$0\" \(arguments) 2>&1")
            #expect(outcome.status == 0, "\(step.typed)")

            var printed = Array(outcome.output.components(separatedBy: "\n").dropLast())
            if step.shown.last == "…" {
                printed = Array(printed.prefix(step.shown.count - 1)) + ["…"]
            }
            #expect(printed == step.shown, "\(step.typed)")
        }
    }

    /// What was typed, except that `make demo` gives way to its recipe.
    private func command(for step: Step) throws -> String {
        guard step.typed == "make demo" else { return step.typed }

        let makefile = try lines(of: "Makefile")
        let target = try #require(makefile.firstIndex { $0.hasPrefix("demo:") })
        return makefile[target + 1].replacing("\t$(TOOL)", with: "cal-tool")
    }

    private func lines(of path: String) throws -> [String] {
        let text = try String(contentsOf: Self.root.appending(path: path), encoding: .utf8)
        return text.trimmingCharacters(in: .newlines).components(separatedBy: "\n")
    }

    private func files(in folder: String, endingIn suffix: String) throws -> [String] {
        let names = try FileManager.default.contentsOfDirectory(atPath: Self.root.appending(path: folder).path)
        return names.filter { $0.hasSuffix(suffix) }.map { "\(folder)/\($0)" }
    }

    private func blocks(_ language: String, in page: String) throws -> [[String]] {
        runs(in: try lines(of: page), after: { $0 == "```\(language)" }, until: "```")
    }

    /// The parts between `// snippet.NAME` and `// snippet.end`, or the whole file if it has none.
    private func parts(ofSnippet lines: [String]) -> [[String]] {
        let end = "// snippet.end"
        let parts = runs(in: lines, after: { $0.hasPrefix("// snippet.") && $0 != end }, until: end)
        guard !parts.isEmpty else { return [lines] }
        return parts
    }

    /// The lines between each line that `opens` and the next `end`.
    private func runs(in lines: [String], after opens: (String) -> Bool, until end: String) -> [[String]] {
        let openings = lines.indices.filter { opens(lines[$0]) }
        return openings.map { opening in
            let run = lines[(opening + 1)...].prefix { $0 != end }
            return Array(run)
        }
    }

    private func steps(in block: [String]) -> [Step] {
        let prompts = block.indices.filter { block[$0].hasPrefix(Self.prompt) }
        return prompts.map { index in
            let typed = block[index].dropFirst(Self.prompt.count)
            let shown = block[(index + 1)...].prefix { !$0.hasPrefix(Self.prompt) }
            return Step(typed: String(typed), shown: Array(shown))
        }
    }
}
