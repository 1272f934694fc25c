import CalDates
import CalEvents
import CalICS
import Foundation
import TestSupport
import Testing

/// The lines that an event needs: 09:00 UTC on 4 March 2024.
let basics: String = "UID:a\nDTSTART:20240304T090000Z"

/// Reads each text as a file of its own.
func read(_ texts: String...) throws -> ICSFile {
    try read(texts)
}

func read(_ texts: [String]) throws -> ICSFile {
    try ICSFile(texts.enumerated().map { ICSInput($1.utf8, name: "\($0).ics") }, zones: Fixtures.zones)
}

/// The error that `body` throws.
func failure(_ body: () throws -> Any) throws -> ICSError {
    try #require(throws: ICSError.self) { _ = try body() }
}

/// A `VTIMEZONE` whose offset never changes.
func fixedZone(_ name: String, _ offset: String) -> String {
    """
    BEGIN:VTIMEZONE
    TZID:\(name)
    BEGIN:STANDARD
    DTSTART:19700101T000000
    TZOFFSETFROM:\(offset)
    TZOFFSETTO:\(offset)
    END:STANDARD
    END:VTIMEZONE
    """
}

extension ICSFile {
    var allSeries: [EventSeries] { series(touching: Day.supported).sorted { $0.uid < $1.uid } }
    var events: [Event] { allSeries.flatMap(\.events) }

    /// Each warning as its kind and line.
    var faults: [String] { report.warnings.map { "\($0.kind) \($0.line)" } }

    /// The starts in 2024, as `03-04T09:00` in UTC, or `03-04` for a whole day.
    func starts(viewer: Zone = .utc) throws -> [String] {
        try agenda(for: Day(2024, 1, 1)...Day(2024, 12, 31), in: viewer).occurrences.map {
            var text = $0.days.lowerBound.description
            if !$0.isAllDay {
                text = Zone.utc.wallTime(at: $0.start).description
            }
            return String(text.dropFirst("2024-".count).prefix("03-04T09:00".count))
        }
    }

    func exported(_ options: ExportOptions = ExportOptions()) throws -> String {
        String(decoding: try icsData(options), as: UTF8.self)
    }

    /// The lines of the export, unfolded.
    func lines() throws -> [String] {
        try exported().replacingOccurrences(of: "\r\n ", with: "", options: .literal).split(separator: "\r\n")
            .map(String.init)
    }

    func readAgain() throws -> ICSFile {
        try read(exported())
    }
}
