import CalDates
import CalEvents
import CalICS
import Foundation

private let scratchFile = URL.temporaryDirectory.appending(path: "calkit-fuzz-\(UUID())")
/// The 75 bytes that iCalendar allows, and a carriage return.
private let maxExportedLineLength = 76

/// The file may be a calendar, vCards, a mail or an archive. What is read from it must survive an edit and an export.
func checkFile(_ bytes: [UInt8]) throws {
    try checkCalendar(bytes, encoding: nil)
    if String(validating: bytes, as: UTF8.self) == nil {
        try checkCalendar(bytes, encoding: "GB18030")
    }
}

private func checkCalendar(_ bytes: [UInt8], encoding: String?) throws {
    // Only a file is unpacked.
    try Data(bytes).write(to: scratchFile)
    defer { try? FileManager.default.removeItem(at: scratchFile) }
    guard let inputs = try? ICSInput.load(contentsOf: scratchFile, encoding: encoding) else { return }

    _ = try? ICSFile.checkStrictly(inputs, zones: zones)
    guard let file = try? ICSFile(inputs, zones: zones) else { return }
    let series = file.series(touching: Day.supported)

    // The month in which an event starts is likely to have occurrences.
    let firstStart = series.first?.events.first?.start.wallTime.day
    let month = Month(containing: firstStart ?? Day(2024, 3, 1))
    let berlin = try zones.zone(named: "Europe/Berlin")
    let agenda = try? file.agenda(for: month.days, in: berlin, limit: 200)
    if let occurrence = agenda?.occurrences.last {
        try checkEdits(at: occurrence, in: file, zone: berlin)
    }

    try checkExport(of: file, holding: series)
}

/// An edit may be refused, but must not trap.
private func checkEdits(at occurrence: Occurrence, in file: ICSFile, zone: Zone) throws {
    let series = try file.series(identifiedBy: occurrence.seriesID)
    let editor = SeriesEditor(now: occurrence.start, zone: zone) { "later" }

    // Both the day and the time of day change.
    let dayAndAnHour: TimeInterval = 25 * 60 * 60
    let changes = EventChanges(summary: "Moved", start: EventTime(occurrence.start + dayAndAnHour, in: zone))

    var copy = file
    for scope in EditScope.allCases {
        _ = try? editor.delete(occurrence, from: series, scope: scope)

        guard let replacements = try? editor.edit(series, at: occurrence, scope: scope, changes) else { continue }
        for edited in replacements {
            _ = try? copy.save(edited)
        }
    }
}

private func checkExport(of file: ICSFile, holding series: [EventSeries]) throws {
    let exported = try file.icsData()
    precondition(String(validating: exported, as: UTF8.self) != nil, "the export is not UTF-8")

    for line in exported.split(separator: UInt8(ascii: "\n")) {
        precondition(line.count <= maxExportedLineLength, "a line of the export is too long")
    }

    let copy = try ICSFile([ICSInput(exported)], zones: zones)
    let uids = Set(copy.series(touching: Day.supported).map(\.uid))
    precondition(uids.isSuperset(of: series.map(\.uid)), "the export lost a series")
}
