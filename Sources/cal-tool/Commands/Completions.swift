extension Command {
    static let completions: Command = Command(
        name: "completions",
        summary: "Print the completion script for bash, zsh or fish",
        operands: Operands("SHELL", count: 1...1, kind: .choice(Shell.allCases.map(\.rawValue))),
        details: """
            An installed cal-tool comes with all three. To load one yourself:
              bash   source <(cal-tool completions bash)
              zsh    source <(cal-tool completions zsh), after compinit
              fish   cal-tool completions fish | source
            """,
        example: "completions bash",
        run: printCompletions
    )
}

private func printCompletions(_ context: Context) throws {
    guard let shell = Shell(rawValue: context.arguments.operands[0]) else { return }

    if context.wantsJSON {
        try context.console.write(json: ["script": .string(shell.completionScript)])
    } else {
        try context.console.write(shell.completionScript)
    }
}
