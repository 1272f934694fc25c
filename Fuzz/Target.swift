import CalDates
import CalEvents
import CalICS
import Foundation

private let zones: ZoneDatabase = ZoneDatabase()

/// libFuzzer's entry point. Each input is tried as a rule and as a calendar.
@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ start: UnsafePointer<UInt8>?, _ count: Int) -> CInt {
    let bytes = Array(UnsafeBufferPointer(start: start, count: count))
    checkRule(String(decoding: bytes, as: UTF8.self))
    do {
        try checkCalendar(bytes)
    } catch {
        fatalError("a calendar that was read cannot be exported and read again: \(error)")
    }
    return 0
}

private func checkRule(_ text: String) {
    guard let rule = RecurrenceRule(text) else { return }
    precondition(RecurrenceRule(rule.description)?.description == rule.description, "the rule does not read back")
    precondition(!rule.phrase().isEmpty, "the rule has no phrase")
    let instances = Array(rule.instances(from: WallTime(Day(2024, 2, 29), hour: 9)).prefix(8))
    precondition(zip(instances, instances.dropFirst()).allSatisfy { $0 < $1 }, "instances are out of order")
}

/// An edit may be refused, but must not trap.
private func checkEdits(at occurrence: Occurrence, in file: ICSFile, zone: Zone) throws {
    let editor = SeriesEditor(now: occurrence.start, zone: zone) { "later" }
    let changes = EventChanges(summary: "Moved", start: EventTime(occurrence.start + 90_000, in: zone))
    let series = try file.series(identifiedBy: occurrence.seriesID)
    var copy = file
    for scope in EditScope.allCases {
        _ = try? editor.delete(occurrence, from: series, scope: scope)
        for edited in (try? editor.edit(series, at: occurrence, scope: scope, changes)) ?? [] {
            _ = try? copy.save(edited)
        }
    }
}

private func checkCalendar(_ bytes: [UInt8]) throws {
    guard let file = try? ICSFile([ICSInput(bytes)], zones: zones) else { return }
    let series = file.series(touching: Day.supported)
    let month = Month(containing: series.first?.events.first?.start.wallTime.day ?? Day(2024, 3, 1))
    let berlin = try zones.zone(named: "Europe/Berlin")
    let shown = (try? file.agenda(for: month.days, in: berlin, limit: 200).occurrences) ?? []
    if let occurrence = shown.last { try checkEdits(at: occurrence, in: file, zone: berlin) }

    let exported = try file.icsData()
    precondition(String(validating: exported, as: UTF8.self) != nil, "the export is not UTF-8")
    precondition(exported.split(separator: 10).allSatisfy { $0.count <= 76 }, "a line of the export is too long")
    let copy = try ICSFile([ICSInput(exported)], zones: zones)
    let uids = Set(copy.series(touching: Day.supported).map(\.uid))
    precondition(uids.isSuperset(of: series.map(\.uid)), "the export lost a series")
}
