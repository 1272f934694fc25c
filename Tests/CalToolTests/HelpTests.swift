import Foundation
import Testing

@testable import cal_tool

struct HelpTests {
    @Test(arguments: Command.all.map(\.name))
    func helpHasAnExampleThatParses(name: String) throws {
        let tool = try Tool()
        let lines = try tool.run(["help", name]).output.split(separator: "\n")
        let heading = try #require(lines.firstIndex(of: "Example:"))
        let example = lines[heading + 1]

        // A real shell splits it, as it would when pasted. An example may redirect standard output.
        _ = try tool.shell("record() { printf '%s\\n' \"$@\" >words; }; record \(example)")
        let words = try tool.read("words").split(separator: "\n").map(String.init)
        #expect(words.first == "cal-tool")

        let arguments = try Arguments(parsing: Array(words.dropFirst()))
        #expect(arguments.namesCommand)
        #expect(arguments.command.name == name)
    }

    @Test(arguments: [
        (".so file", #"\&.so file"#),
        ("'br", #"\(aqbr"#),
        (#"\fB--a"#, #"\efB\-\-a"#),
        ("a…\n.b", #"a\[u2026]\[u000A].b"#),
    ])
    func roffFindsNothingToObey(text: String, escaped: String) {
        #expect(ManualPage.escaped(text) == escaped)
    }

    @Test func theManualPageHasEveryCommand() throws {
        let tool = try Tool()
        let page = try tool.run("help --man").output

        for command in Command.all {
            #expect(page.contains("\n.SS cal\\-tool \(command.name) "))
        }
        #expect(page.unicodeScalars.allSatisfy { $0.isASCII })
        #expect(try tool.run("help add --man").status == 2)
    }

    @Test func anUnknownShellIsRefused() throws {
        let outcome = try Tool().run("completions csh")
        #expect(outcome.status == 2)
        #expect(outcome.output == "")
    }
}
