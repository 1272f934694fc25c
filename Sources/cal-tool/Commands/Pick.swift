extension Option {
    static let initial: Option = Option("initial", "VALUE", help: "Where to start, written as pick prints")
    static let minimum: Option = Option("min", "VALUE", help: "The least that can be chosen")
    static let maximum: Option = Option("max", "VALUE", help: "The most that can be chosen")
    static let minuteInterval: Option = Option(
        "minute-interval", "N", help: "Minutes between rows: 1 to 30, dividing 60; anything else means 1")
}

extension Command {
    static let pick: Command = Command(
        name: "pick",
        summary: "Choose a date, a time or a length on the terminal, and print it",
        operands: Operands("[KIND]", count: 0...1, kind: .choice(PickKind.allCases.map(\.rawValue))),
        options: [.initial, .minimum, .maximum, .minuteInterval],
        details: """
            Kinds, and what they print:
              date       2014-09-02               wheels
              time       09:15                    wheels
              datetime   2014-09-02T09:15+02:00   wheels; the default
              countdown  PT1H30M                  wheels, to 23:59; ignores --min and --max
              duration   PT1H30M15S               digit wheels, to 99:59:59
              day        2014-09-02               the month grid
              range      2014-09-02/2014-09-05    the month grid; Enter on each end
            Left and Right change wheel; Up, Down, digits and the mouse wheel turn it.
            Enter accepts. Escape or q cancels, with status 130.
            """,
        example: "pick date --initial 2014-01-31",
        run: pickValue
    )
}

private enum PickKind: String, CaseIterable {
    case date, time, datetime, countdown, duration, day, range
}

private func pickValue(_ context: Context) throws {
    let kind = context.arguments.operands.first.flatMap(PickKind.init) ?? .datetime
    guard let value = try choose(kind, in: context) else {
        context.console.status = .cancelled
        return
    }

    if context.wantsJSON {
        try context.console.write(json: ["value": .string(value)])
    } else {
        try context.console.say(value)
    }
}

/// The choice in ISO 8601, or `nil` if it was cancelled.
private func choose(_ kind: PickKind, in context: Context) throws -> String? {
    switch kind {
    case .date: try DatePick(mode: .date, context: context).choose()
    case .time: try DatePick(mode: .time, context: context).choose()
    case .datetime: try DatePick(mode: .dateAndTime, context: context).choose()
    case .countdown: try DatePick(mode: .countdown, context: context).choose()
    case .duration: try DurationPick(context: context).choose()
    case .day: try GridPick(picksRange: false, context: context).choose()
    case .range: try GridPick(picksRange: true, context: context).choose()
    }
}
