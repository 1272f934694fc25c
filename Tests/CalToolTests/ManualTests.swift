import Foundation
import Testing

/// Keeps the README and the pages in `docs` true to the code.
struct ManualTests {
    /// A line after a prompt, with the output below it.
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

    @Test func theFirstDayShowsWhatItsCommandsPrint() throws {
        let tool = try Tool()
        let samples = Self.root.appending(path: "samples")
        try FileManager.default.copyItem(atPath: samples.path, toPath: tool.path("samples"))

        let steps = try blocks("console", in: "docs/first-day.md").flatMap(steps(in:))
        #expect(steps.count > 1)

        for step in steps {
            try #require(step.typed.hasPrefix("cal-tool "), "put other commands in an sh block")

            let outcome = try tool.shell("\"$0\" \(step.typed.dropFirst("cal-tool ".count)) 2>&1")
            #expect(outcome.status == 0, "\(step.typed)")
            #expect(outcome.output == step.shown.map { $0 + "\n" }.joined(), "\(step.typed)")
        }
    }

    @Test func everyLinkLeadsToAFileAndAHeading() throws {
        for page in try ["README.md", "CHANGELOG.md"] + files(in: "docs", endingIn: ".md") {
            for link in try lines(of: page).joined().matches(of: /\]\(([^):#]*)(?:#([^)]+))?\)/) {
                let folder = page.hasPrefix("docs/") ? "docs/" : ""
                let target = try lines(of: link.1.isEmpty ? page : folder + link.1)
                let anchors = target.filter { $0.hasPrefix("#") }.map { heading in
                    heading.lowercased().replacing(/^#+ |[^a-z0-9 -]/, with: "").replacing(" ", with: "-")
                }
                #expect(link.2.map { anchors.contains(String($0)) } ?? true, "\(page): \(link.0)")
            }
        }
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
