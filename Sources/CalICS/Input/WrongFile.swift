import CalSupport
import Foundation

extension ICSInput {
    /// How much of a file is looked at to tell what it is.
    private static let sampleLength: Int = 2048
    private static let exportAdvice: String = "export the calendar as .ics"

    /// Says what the file is, given that it holds no calendar, and how to get one that does.
    var notACalendar: ICSError {
        ICSError(.notACalendar, file: name, diagnosis)
    }

    /// Whether it is a web page that shows a calendar. The lines are whole there, but their text is HTML.
    func isWebPage(showingTextAt offset: Int) -> Bool {
        guard bytes.first(where: { UTF8.isASCII($0) && $0 > .space }) == UInt8(ascii: "<") else { return false }
        let above = String(utf8: bytes[..<offset].suffix(Self.sampleLength)).asciiLowercased
        guard let opening = above.ranges(of: "<pre").last else { return false }
        return !above[opening.upperBound...].contains("</pre")
    }

    /// vCalendar looks like iCalendar, but its rules, zones and escapes mean something else.
    func oldFormat(line: Int) -> ICSError {
        let message = "this is vCalendar 1.0, not iCalendar; \(Self.exportAdvice) (iCalendar 2.0)"
        return ICSError(.notACalendar, file: name, line: line, message)
    }

    private var diagnosis: String {
        if bytes.allSatisfy({ $0 <= .space }) {
            return "the file is empty; export or download the calendar again"
        }
        if Gzip.isPacked(bytes) {
            return "this is a gzip file; unpack it first"
        }
        if Mail.isMail(bytes) {
            return "this is a mail with no calendar in it; save the whole invitation, or its .ics attachment"
        }

        let sample = bytes.prefix(Self.sampleLength)
        let afterMarksAndBlanks = sample.drop { !UTF8.isASCII($0) || $0 <= .space }
        let head = String(utf8: afterMarksAndBlanks).lowercased()
        if let known = Self.diagnosis(ofFileStarting: head) {
            return known
        }

        let isText = !sample.contains(0)
        if isText, Self.startsWithColumns(head) {
            return "this looks like a CSV file, not iCalendar; \(Self.exportAdvice)"
        }
        if head.contains("begin:vcalendar") {
            return "this is not iCalendar: none of its lines is an event's; \(Self.exportAdvice) again"
        }
        return "this is not iCalendar: it has no BEGIN:VCALENDAR; \(Self.exportAdvice)"
    }

    /// Knows a format by its signature. `head` is in lower case.
    private static func diagnosis(ofFileStarting head: String) -> String? {
        if head.hasPrefix("%pdf") {
            return "this is a PDF file, not iCalendar; \(exportAdvice)"
        }
        if head.hasPrefix("sqlite format") {
            return "this is an SQLite database, not iCalendar; a store is opened as a store"
        }
        if head.hasPrefix("!bdn") {
            return "this is an Outlook data file, not iCalendar; in Outlook use File > Save Calendar"
        }
        if head.contains("begin:vcard") {
            return "this is a vCard with contacts, not iCalendar; \(exportAdvice)"
        }
        if head.hasPrefix("{\\rtf") || head.contains("\\par\r\n") || head.contains("\\par\n") {
            return "this is rich text (RTF), not iCalendar; save it as plain text, or \(exportAdvice) again"
        }
        if ["<html", "<!doctype html", "<br", "</p>", "</div>", "<pre"].contains(where: { head.contains($0) }) {
            let advice = "the link may need a login, so download the .ics file itself"
            return "this is a web page (HTML), not iCalendar; \(advice)"
        }
        if head.hasPrefix("<") {
            return "this is XML, not iCalendar; \(exportAdvice)"
        }
        if head.hasPrefix("{") || head.hasPrefix("[") {
            return "this is JSON, not iCalendar; \(exportAdvice)"
        }
        return nil
    }

    private static func startsWithColumns(_ head: String) -> Bool {
        let fewestColumns = 3
        let firstLine = head.prefix { !$0.isNewline }
        let separators: [Character] = [",", ";", "\t"]

        // A spreadsheet leaves a calendar's lines in its first column.
        let hasCalendarInColumn = separators.contains { firstLine.hasPrefix("begin:vcalendar\($0)") }
        return hasCalendarInColumn || firstLine.hasPrefix("\"begin:vcalendar\"")
            || separators.contains { firstLine.split(separator: $0).count >= fewestColumns }
    }
}
