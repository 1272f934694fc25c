import CalSupport
import Foundation

extension ICSInput {
    /// Says what the file is, given that it holds no calendar, and how to get one that does.
    var notACalendar: ICSError {
        let head = String(utf8: bytes.prefix(2048).drop { $0 >= 0x80 || $0 <= .space }).lowercased()
        let firstLine = head.prefix { !$0.isNewline }
        let signatures: [(isMatch: Bool, message: String)] = [
            (bytes.allSatisfy { $0 <= .space }, "the file is empty; export or download the calendar again"),
            (bytes.starts(with: [0x1F, 0x8B]), "this is a gzip file; unpack it first"),
            (head.hasPrefix("%pdf"), "this is a PDF file, not iCalendar; export the calendar as .ics"),
            (
                head.hasPrefix("sqlite format"),
                "this is an SQLite database, not iCalendar; a store is opened as a store"
            ),
            (
                head.hasPrefix("!bdn"),
                "this is an Outlook data file, not iCalendar; in Outlook use File > Save Calendar"
            ),
            (head.contains("begin:vcard"), "this is a vCard with contacts, not iCalendar; export the calendar as .ics"),
            (
                head.contains("<html") || head.contains("<!doctype html"),
                "this is a web page (HTML), not iCalendar; the link may need a login, so download the .ics file itself"
            ),
            (head.hasPrefix("<"), "this is XML, not iCalendar; export the calendar as .ics"),
            (head.hasPrefix("{") || head.hasPrefix("["), "this is JSON, not iCalendar; export the calendar as .ics"),
            (
                !bytes.prefix(2048).contains(0)
                    && [",", ";", "\t"].contains { firstLine.split(separator: $0).count >= 3 },
                "this looks like a CSV file, not iCalendar; export the calendar as .ics"
            ),
        ]
        let general = "this is not iCalendar: it has no BEGIN:VCALENDAR; export the calendar as .ics"
        return ICSError(.notACalendar, file: name, signatures.first(where: \.isMatch)?.message ?? general)
    }

    /// vCalendar looks like iCalendar, but its rules, zones and escapes mean something else.
    func oldFormat(line: Int) -> ICSError {
        let message = "this is vCalendar 1.0, not iCalendar; export the calendar as .ics (iCalendar 2.0)"
        return ICSError(.notACalendar, file: name, line: line, message)
    }
}
