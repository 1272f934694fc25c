import CalKit

// The shapes that several commands print, and that scripts rely on.
extension JSON {
    init(_ occurrence: Occurrence, in zone: Zone) {
        let (days, isAllDay) = (occurrence.days, occurrence.isAllDay)
        self = [
            "id": .string(occurrence.seriesID),
            "uid": .string(occurrence.event.uid),
            "calendar": .string(occurrence.calendar),
            "summary": .string(occurrence.summary),
            "location": .optional(occurrence.location),
            "description": .optional(occurrence.event.notes),
            "allDay": .bool(isAllDay),
            "recurring": .bool(occurrence.isRecurring),
            "start": .string(isAllDay ? days.lowerBound.description : zone.timestamp(for: occurrence.start)),
            "end": .string(isAllDay ? (days.upperBound + 1).description : zone.timestamp(for: occurrence.end)),
        ]
    }

    init(_ grid: MonthGrid, agenda: Agenda, today: Day, selected: Day?) {
        let byDay = agenda.occurrencesByDay(in: grid.days)
        let weeks = grid.weeks.map { week -> JSON in
            let days = week.cells.map { cell -> JSON in
                [
                    "date": .string(cell.day.description),
                    "day": .number(cell.number),
                    "inMonth": .bool(cell.isInMonth),
                    "today": .bool(cell.day == today),
                    "selected": .bool(cell.day == selected),
                    "eventCount": .number(byDay[cell.day]?.count ?? 0),
                ]
            }
            return ["weekNumber": .number(week.number), "days": .array(days)]
        }
        // In the order of time, like the days, whichever way the locale writes.
        let locale = grid.options.locale
        self = [
            "title": .string(grid.title),
            "system": .string(grid.month.system.rawValue),
            "firstDay": .string(grid.month.firstDay.description),
            "dayCount": .number(grid.month.dayCount),
            "weekdays": .array(locale.firstWeekday.week.map { .string(locale.name(of: $0, length: .short)) }),
            "weeks": .array(weeks),
        ]
    }

    init(_ warning: ICSWarning) {
        self = [
            "file": .string(warning.file), "line": .number(warning.line), "message": .string(warning.message),
            "kind": .string(warning.kind.rawValue),
        ]
    }

    init(_ calendar: CalendarInfo) {
        self = [
            "name": .string(calendar.name), "color": .optional(calendar.color?.description),
            "eventCount": .number(calendar.eventCount),
        ]
    }

    init(_ source: DayDataSource, in zone: Zone) {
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
