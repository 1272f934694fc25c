import CalDates
import CalEvents
import CalSupport
import Foundation

extension ContentLine {
    init(_ name: String, text: String) {
        self.init(name, value: Libical.string(text: text))
    }

    init(_ name: String, time: EventTime, parameters: [Parameter] = [], suffix: String = "") {
        let form: [Parameter] =
            switch time {
            case .allDay: [Parameter(name: "VALUE", value: "DATE")]
            case .zoned(_, let zone): [Parameter("TZID", text: zone.identifier)]
            case .floating, .utc: []
            }
        self.init(name, parameters + form, value: Libical.string(time: time) + suffix)
    }

    init(_ name: String, date: Date, parameters: [Parameter] = []) {
        self.init(name, time: EventTime(date, in: .utc), parameters: parameters)
    }

    /// The value as text, unescaped.
    var text: String { Libical.text(value) }

    /// The value as a keyword, in upper case.
    var keyword: String { value.trimmed.asciiUppercased }

    /// The items of a list, which commas separate unless they are escaped. Empty ones are left out.
    var listedValues: [String] {
        var isEscaped = false
        let items = value.utf8.split { byte in
            defer { isEscaped = !isEscaped && byte == "\\" }
            return !isEscaped && byte == ","
        }
        return items.filter { !$0.trimmed.isEmpty }.map { String(utf8: $0) }
    }

    /// The `TZID`, without quotes or escapes.
    var zoneName: String? {
        self["TZID"].flatMap { $0.trimmed.isEmpty ? nil : Libical.text($0) }
    }

    /// A parameter's value, without quotes and with RFC 6868's carets decoded.
    subscript(parameter: String) -> String? {
        parameters.first { $0.name == parameter }?.text
    }

    /// The same line with one parameter replaced, added or, with `nil`, removed.
    func setting(_ name: String, to parameter: Parameter?) -> ContentLine {
        var changed = parameters.filter { $0.name != name }
        if let parameter { changed.insert(parameter, at: parameters.firstIndex { $0.name == name } ?? changed.count) }
        return ContentLine(self.name, changed, value: value)
    }
}

extension EventProperty.Parameter {
    /// A parameter whose value is `text`, encoded and quoted as needed. libical forgets to encode the caret itself.
    init(_ name: String, text: String) {
        var bytes: [UInt8] = []
        for byte in text.withPlainLineBreaks.utf8 {
            switch byte {
            case "^": bytes += "^^".utf8
            case "\n": bytes += "^n".utf8
            case "\"": bytes += "^'".utf8
            default: if byte >= .space || byte == .tab { bytes.append(byte) }
            }
        }
        let quote = bytes.contains { $0 == ";" || $0 == ":" || $0 == "," } ? "\"" : ""
        self.init(name: name, value: quote + String(utf8: bytes) + quote)
    }

    fileprivate var text: String {
        guard value.containsByte(where: { $0 == "\"" || $0 == "^" }) else { return value }
        var bytes: [UInt8] = []
        var followsCaret = false
        for byte in value.utf8 where byte != "\"" {
            if followsCaret, byte == "^" || byte == "n" || byte == "'" {
                bytes[bytes.count - 1] = byte == "n" ? .lineFeed : byte == "'" ? UInt8(ascii: "\"") : byte
                followsCaret = false
            } else {
                bytes.append(byte)
                followsCaret = byte == "^"
            }
        }
        return String(utf8: bytes)
    }
}
