import CalDates

/// What a grid shows in each cell: how many occurrences the day has, and the colours of their calendars.
public struct DayMarks: Hashable, Sendable {
    /// One day's mark.
    public struct Mark: Hashable, Codable, Sendable {
        /// How many occurrences touch the day.
        public fileprivate(set) var count = 0
        /// The colours of their calendars, each once, in the order of the occurrences.
        public fileprivate(set) var colors: [CalendarColor] = []

        fileprivate mutating func addOccurrence(in color: CalendarColor) {
            count += 1
            if !colors.contains(color) {
                colors.append(color)
            }
        }
    }

    private var marks: [Day: Mark] = [:]

    /// The marks of all `days`, from one query.
    public init(_ source: some EventSource, days: ClosedRange<Day>, in zone: Zone) throws {
        self.init(try source.agenda(for: days, in: zone), calendars: try source.calendars())
    }

    /// The marks of an agenda's days.
    public init(_ agenda: Agenda, calendars: [CalendarInfo]) {
        let colors = Dictionary(calendars.map { ($0.name, $0.displayColor) }) { first, _ in first }

        for occurrence in agenda.occurrences where occurrence.days.overlaps(agenda.days) {
            let color = colors[occurrence.calendar] ?? Palette.favorite(of: occurrence.calendar)
            for day in occurrence.days.clamped(to: agenda.days) {
                marks[day, default: Mark()].addOccurrence(in: color)
            }
        }
    }

    /// The mark of a day. One with no events has a count of 0.
    public subscript(day: Day) -> Mark { marks[day] ?? Mark() }
}
