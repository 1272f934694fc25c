extension Command {
    static let help: Command = Command(
        name: "help", summary: "Show the commands, or more about one",
        operands: Operands("[COMMAND]", count: 0...1), example: "help import"
    ) { context in
        let text = try context.arguments.operands.first.map { HelpText.page(for: try named($0)) } ?? HelpText.overview
        try context.wantsJSON ? context.console.write(json: ["help": .string(text)]) : context.console.write(text)
    }
}
