extension Option {
    fileprivate static let man: Option = Option("man", help: "Print the manual page of all commands, as roff")
}

extension Command {
    static let help: Command = Command(
        name: "help", summary: "Show the commands, or more about one",
        operands: Operands("[COMMAND]", count: 0...1, kind: .command), options: [.man], example: "help import"
    ) { context in
        let page = try context.arguments.operands.first.map { HelpText.page(for: try named($0)) }
        let wantsManual = context.arguments.has(.man)
        guard page == nil || !wantsManual else { throw Failure.usage("give a command or --man, but not both") }
        let text = page ?? (wantsManual ? ManualPage.text : HelpText.overview)
        try context.wantsJSON ? context.console.write(json: ["help": .string(text)]) : context.console.write(text)
    }
}
