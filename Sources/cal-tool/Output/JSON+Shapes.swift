import CalKit

// The shapes that several commands print, and that scripts rely on.
extension JSON {
    init(_ occurrence: Occurrence, in zone: Zone) {
        let (start, end) = occurrence.timestamps(in: zone)
        let times = [Field(key: "start", value: .string(start)), Field(key: "end", value: .string(end))]
        self = .object(occurrence.fieldsBeforeTimes + times + occurrence.fieldsAfterTimes)
    }

    init(_ grid: MonthGrid, agenda: Agenda, today: Day, selected: Day?) {
        let byDay = agenda.occurrencesByDay(in: grid.days)
        func day(_ cell: DayCell) -> JSON {
            [
                "date": .string(cell.day.description),
                "day": .number(cell.number),
                "inMonth": .bool(cell.isInMonth),
                "today": .bool(cell.day == today),
                "selected": .bool(cell.day == selected),
                "eventCount": .number(byDay[cell.day]?.count ?? 0),
            ]
        }

        let weeks = grid.weeks.map { week -> JSON in
            ["weekNumber": .number(week.number), "days": .array(week.cells.map(day))]
        }

        // The weekdays are in the order of time, like the days, whichever way the locale writes.
        let locale = grid.options.locale
        let weekdays = locale.firstWeekday.week.map { locale.name(of: $0, length: .short) }

        self = [
            "title": .string(grid.title),
            "system": .string(grid.month.system.rawValue),
            "firstDay": .string(grid.month.firstDay.description),
            "dayCount": .number(grid.month.dayCount),
            "weekdays": .array(weekdays.map(JSON.string)),
            "weeks": .array(weeks),
        ]
    }

    init(_ warning: ICSWarning) {
        self = [
            "file": .string(warning.file),
            "line": .number(warning.line),
            "message": .string(warning.message),
            "kind": .string(warning.kind.rawValue),
        ]
    }

    init(_ calendar: CalendarInfo) {
        self = [
            "name": .string(calendar.name),
            "color": .optional(calendar.color?.description),
            "eventCount": .number(calendar.eventCount),
        ]
    }

    init(_ source: DayDataSource, in zone: Zone) {
        let sections = source.sections.map { section -> JSON in
            let rows = section.rows.map { row in
                JSON(row.occurrence, in: zone).adding([
                    "dayNumber": .number(row.dayNumber),
                    "dayCount": .number(row.dayCount),
                ])
            }
            return ["title": .string(section.title), "rows": .array(rows)]
        }

        self = ["date": .string(source.day.description), "sections": .array(sections)]
    }
}
