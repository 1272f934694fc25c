import CalKit
import CalSupport
import Foundation

extension Option {
    static let format: Option = Option(
        "format", "TEMPLATE", help: "A line for each row; {name} is a JSON field, time, date or until")
}

/// Prints rows as `--format` asks.
struct RowFormat {
    /// The fields of the JSON are listed here, so that a wrong name is an error even when there is no row.
    static let occurrenceFields: [String] = [
        "id", "uid", "calendar", "summary", "location", "description", "allDay", "recurring", "start", "end",
        "declined",
    ]
    static let toDoFields: [String] = [
        "id", "uid", "calendar", "summary", "description", "due", "priority", "done", "recurring",
    ]
    fileprivate static let timingFields: [String] = ["time", "date", "until"]

    fileprivate let template: RowTemplate
    fileprivate let now: Date
    fileprivate let zone: Zone
    fileprivate let locale: CalendarLocale

    func write(_ occurrences: some Sequence<Occurrence>, to console: Console) throws {
        for occurrence in occurrences {
            let timing = RowTiming(occurrence, now: now, zone: zone, locale: locale)
            try console.write(line(JSON(occurrence, in: zone), timing: timing))
        }
    }

    func write(_ toDos: [ToDo], to console: Console) throws {
        for toDo in toDos {
            let timing = RowTiming(toDo, now: now, zone: zone, locale: locale)
            try console.write(line(JSON(toDo, in: zone), timing: timing))
        }
    }

    private func line(_ row: JSON, timing: RowTiming?) -> String {
        let line = template.line { name in
            switch name {
            case "time": timing?.time ?? ""
            case "date": timing?.date ?? ""
            case "until": timing?.until ?? ""
            default: row.plainText(of: name)
            }
        }
        return line + "\n"
    }
}

extension Context {
    /// The `--format`, if there is one, for rows with these JSON fields.
    func rowFormat(fields: [String]) throws -> RowFormat? {
        guard let text = arguments[.format] else { return nil }
        guard !wantsJSON else { throw Failure.usage("give --format or --json, but not both") }

        let template = try RowTemplate(text, names: fields + RowFormat.timingFields)
        return try RowFormat(template: template, now: now, zone: zone, locale: locale)
    }
}

extension JSON {
    fileprivate func plainText(of key: String) -> String {
        guard case .object(let fields) = self else { return "" }
        return fields.first { $0.key == key }?.value.plainText ?? ""
    }

    private var plainText: String {
        switch self {
        case .null, .object: ""
        case .bool(let value): String(value)
        case .number(let value): String(value)
        case .string(let text): text
        case .array(let elements): elements.map(\.plainText).joined(separator: ", ")
        }
    }
}
