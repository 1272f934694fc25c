import CalKit
import CalTerminal

extension Command {
    static let day: Command = Command(
        name: "day", summary: "Show one day in sections", operands: Operands("[DAY]", count: 0...4),
        example: "day tomorrow"
    ) { context in
        let day = try context.operandDay()
        let agenda = try context.agenda(for: day...day)
        let source = DayDataSource(agenda, day: day)
        if context.wantsJSON {
            try context.console.write(json: JSON(source, in: agenda.zone))
        } else {
            try context.console.write(context.presentation.day(source))
        }
    }

    static let week: Command = Command(
        name: "week", summary: "Show one week in columns", operands: Operands("[DAY]", count: 0...4),
        example: "week 2014-09-10"
    ) { context in
        let week = try WeekGrid(containing: context.operandDay(), in: context.system, locale: context.locale)
        let agenda = try context.agenda(for: week.days)
        if context.wantsJSON {
            try context.console.write(jsonArray: week.days) { JSON(DayDataSource(agenda, day: $0), in: agenda.zone) }
        } else {
            try context.console.write(context.presentation.week(week, agenda: agenda))
        }
    }
}

extension Context {
    fileprivate func operandDay() throws -> Day {
        try arguments.operands.isEmpty ? today : dates.day(arguments.operands.joined(separator: " "))
    }
}

extension JSON {
    fileprivate init(_ source: DayDataSource, in zone: Zone) {
        let sections = source.sections.map { section -> JSON in
            let rows = section.rows.map {
                JSON($0.occurrence, in: zone).adding([
                    "dayNumber": .number($0.dayNumber), "dayCount": .number($0.dayCount),
                ])
            }
            return ["title": .string(section.title), "rows": .array(rows)]
        }
        self = ["date": .string(source.day.description), "sections": .array(sections)]
    }
}
