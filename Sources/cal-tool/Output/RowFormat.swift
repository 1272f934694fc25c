import CalKit
import CalSupport
import Foundation

extension Option {
    static let format = Option(
        "format", "TEMPLATE",
        help: "A line for each row; {name} is a JSON field, time, endTime, date, duration or until")
    static let csv = Option("csv", help: "Print CSV for a spreadsheet, with the fields of the JSON")
}

/// A `--format`, which is text with `{name}` for each field and `{{` and `}}` for braces, or `--csv`.
struct RowFormat<Row: FormattableRow> {
    private typealias Piece = (Row, RowTiming?) -> String

    private var pieces: [Piece] = []
    private let context: Context
    private let isCSV: Bool

    /// `nil` if neither is asked for. A wrong name is an error even when there is no row.
    init?(_ context: Context) throws {
        self.context = context
        isCSV = context.arguments.has(.csv)
        let forms = [Option.format, .csv, .json].filter(context.arguments.has).map(\.flag)
        guard forms.count <= 1 else { throw Failure.usage("give \(forms[0]) or \(forms[1]), but not both") }
        if isCSV {
            try writeRecord(Row.fields.map(\.key))
            return
        }
        guard let template = context.arguments[.format] else { return nil }

        var rest = template.unicodeScalars[...]
        while let brace = rest.firstIndex(where: { $0 == "{" || $0 == "}" }) {
            append(text: String(rest[..<brace]))
            rest = rest[brace...]

            if rest.dropFirst().first == rest[brace] {
                append(text: String(rest[brace]))
                rest = rest.dropFirst(2)
            } else if rest[brace] == "{", let end = rest.firstIndex(of: "}") {
                try append(field: String(rest[..<end].dropFirst()))
                rest = rest[end...].dropFirst()
            } else {
                throw Failure.usage("--format: a brace has no partner; write {{ or }} for a brace itself")
            }
        }
        append(text: String(rest) + "\n")
    }

    private mutating func append(text: String) {
        pieces.append { _, _ in text }
    }

    /// A value may hold anything, and adds no line break or control character.
    private mutating func append(field name: String) throws(Failure) {
        if let field = Row.fields.first(where: { $0.key == name }) {
            pieces.append { row, _ in field.value(row)?.printable ?? "" }
        } else if let field = RowTiming.fields.first(where: { $0.key == name }) {
            pieces.append { _, timing in timing.flatMap(field.value)?.printable ?? "" }
        } else {
            let names = Row.fields.map(\.key) + RowTiming.fields.map(\.key)
            let advice = name.suggestion(from: names, else: "use \(names.listed("or"))")
            throw .usage("--format: unknown name \(name.quoted); \(advice)")
        }
    }

    private func write(_ row: Row, timing: RowTiming?) throws {
        guard !isCSV else { return try writeRecord(Row.fields.map { $0.value(row) ?? "" }) }
        try context.console.write(pieces.map { $0(row, timing) }.joined())
    }

    /// RFC 4180. A text that a spreadsheet would run as a formula gets an apostrophe before it.
    private func writeRecord(_ fields: [String]) throws {
        let cells = fields.map { field in
            let isFormula = field.utf8.first { $0 != .space && $0 != .lineFeed }.map("=+-@\t\r".utf8.contains) == true
            let text = isFormula ? "'" + field : field
            // Some spreadsheets part cells at semicolons and tabs too.
            guard text.utf8.contains(where: ",;\t\"\r\n".utf8.contains) else { return text }
            return "\"" + String(utf8: text.utf8.flatMap { $0 == "\"" ? [$0, $0] : [$0] }) + "\""
        }
        try context.console.write(iCalendar: Array((cells.joined(separator: ",") + "\r\n").utf8))
    }

    func write(_ occurrences: some Sequence<Occurrence>) throws where Row == OccurrenceJSON {
        for occurrence in occurrences {
            try write(OccurrenceJSON(occurrence, in: context.zone), timing: RowTiming(occurrence, in: context))
        }
    }

    func write(_ toDos: [ToDo]) throws where Row == ToDoJSON {
        for (toDo, row) in try zip(toDos, context.json(of: toDos)) {
            try write(row, timing: RowTiming(toDo, in: context))
        }
    }
}

// MARK: Fields

/// A value whose fields a `--format` can name.
protocol FormattableRow {
    static var fields: KeyValuePairs<String, (Self) -> String?> { get }
}

extension OccurrenceJSON: FormattableRow {
    static var fields: KeyValuePairs<String, (Self) -> String?> {
        [
            "id": \.id, "uid": \.uid, "calendar": \.calendar, "summary": \.summary, "location": \.location,
            "description": \.description, "allDay": \.allDay.description, "recurring": \.recurring.description,
            "start": \.start, "end": \.end, "declined": \.declined.description, "status": \.status, "answer": \.answer,
            "organizer": { $0.organizer?["address"] ?? nil },
            "categories": { $0.categories.joined(separator: ", ") }, "meetingLink": \.meetingLink,
        ]
    }
}

extension ToDoJSON: FormattableRow {
    static var fields: KeyValuePairs<String, (Self) -> String?> {
        [
            "id": \.id, "uid": \.uid, "calendar": \.calendar, "summary": \.summary, "description": \.description,
            "due": \.due, "priority": \.priority?.description, "done": \.done.description,
            "recurring": \.recurring.description, "parent": \.parent, "start": \.start, "location": \.location,
            "percent": \.percent?.description, "categories": { $0.categories.joined(separator: ", ") },
        ]
    }
}

extension RowTiming: FormattableRow {
    static var fields: KeyValuePairs<String, (Self) -> String?> {
        ["time": \.time, "endTime": \.endTime, "date": \.date, "duration": \.duration, "until": \.until]
    }
}

// MARK: Times

/// When an occurrence or a to-do is, in the few words that a status bar or a notification has room for.
struct RowTiming {
    private let interval: Range<Date>
    private let isAllDay: Bool
    private let now: Date
    private let zone: Zone
    private let locale: CalendarLocale

    /// `now` takes the place of the context's present, in a command that stays running.
    init(_ interval: Range<Date>, isAllDay: Bool = false, at now: Date? = nil, in context: Context) throws {
        self.interval = interval
        self.isAllDay = isAllDay
        self.now = try now ?? context.now
        zone = try context.zone
        locale = try context.locale
    }

    init(_ occurrence: Occurrence, at now: Date? = nil, in context: Context) throws {
        try self.init(occurrence.start..<occurrence.end, isAllDay: occurrence.isAllDay, at: now, in: context)
    }

    /// `nil` for a to-do that is never due.
    init?(_ toDo: ToDo, at now: Date? = nil, in context: Context) throws {
        guard let due = toDo.due else { return nil }
        let zone = try context.zone

        let start = due.date(for: zone)
        let end = due.isAllDay ? max(start, Date(zone.start(of: due.wallTime.day + 1))) : start
        try self.init(start..<end, isAllDay: due.isAllDay, at: now, in: context)
    }

    /// `2014-09-02`.
    var date: String { day.description }

    /// The start as JSON has it.
    var timestamp: String { isAllDay ? date : zone.timestamp(for: interval.lowerBound) }

    /// `09:30`, on the locale's clock.
    var time: String { isAllDay ? "all day" : locale.clockTime(zone.wallTime(at: interval.lowerBound)) }

    var endTime: String { isAllDay ? "" : locale.clockTime(zone.wallTime(at: interval.upperBound)) }

    /// `45m`, or for whole days `2d`.
    var duration: String {
        let seconds = Instant(interval.upperBound) - Instant(interval.lowerBound)
        let days = Day(interval.upperBound, in: zone) - day
        return (isAllDay ? EventDuration(days: days) : EventDuration(seconds: seconds)).description
    }

    /// `in 25m`, `now` while it lasts, and then `2h ago`.
    var until: String {
        let wait = Instant(interval.lowerBound) - Instant(now)
        if wait > 0 {
            return "in " + Self.roughly(minutes: wait.ceilDivided(by: .minute))
        }

        let minutesOver = (Instant(now) - Instant(interval.upperBound)) / .minute
        return minutesOver > 0 ? Self.roughly(minutes: minutesOver) + " ago" : "now"
    }

    /// The time, after its day unless that is today: `09:30`, `Wed 09:30`, `2014-09-20 09:30`.
    var dayAndTime: String {
        switch day - Day(now, in: zone) {
        case 0: time
        case 1...6: "\(locale.name(of: day.weekday, length: .abbreviated)) \(time)"
        default: "\(date) \(time)"
        }
    }

    private var day: Day { Day(interval.lowerBound, in: zone) }

    /// From a day on, minutes are left out.
    private static func roughly(minutes: Int) -> String {
        let length = minutes * .minute < .day ? EventDuration(minutes: minutes) : EventDuration(hours: minutes / 60)
        return length.description
    }
}
