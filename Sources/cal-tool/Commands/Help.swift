extension Option {
    fileprivate static let man: Option = Option("man", help: "Print the manual page of all commands, as roff")
}

extension Command {
    static let help: Command = Command(
        name: "help",
        summary: "Show the commands, or more about one",
        operands: Operands("[COMMAND]", count: 0...1, kind: .command),
        options: [.man],
        example: "help import",
        run: showHelp
    )
}

private func showHelp(_ context: Context) throws {
    let text = try helpText(for: context.arguments)

    if context.wantsJSON {
        try context.console.write(json: ["help": .string(text)])
    } else {
        try context.console.write(text)
    }
}

private func helpText(for arguments: Arguments) throws -> String {
    if let name = arguments.operands.first {
        let command = try Command.named(name)
        guard !arguments.has(.man) else { throw Failure.usage("give a command or --man, but not both") }
        return HelpText.page(for: command)
    }

    if arguments.has(.man) {
        return ManualPage.text
    }
    return HelpText.overview
}
