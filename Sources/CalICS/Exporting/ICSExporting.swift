import CalDates
import CalEvents
import CalSupport
import Foundation

/// A source of events that can write them as iCalendar, losing nothing.
///
/// The output is one `VCALENDAR` in UTF-8 with CRLF, in a fixed order, with a `VTIMEZONE` for each zone that it uses.
public protocol ICSExporting: EventSource {
    /// Hands the chosen events to `write`, a piece at a time.
    @discardableResult
    func export(_ options: ExportOptions, to write: ([UInt8]) throws -> Void) throws -> ExportReport

    /// Hands each chosen `UID` to `write` as a calendar of its own, with a name that is safe for its file.
    @discardableResult
    func exportSeparately(_ options: ExportOptions, to write: (_ fileName: String, [UInt8]) throws -> Void) throws
        -> ExportReport
}

extension ICSExporting {
    /// The chosen events as iCalendar.
    public func icsData(_ options: ExportOptions = ExportOptions()) throws -> Data {
        var data = Data()
        try export(options) { data.append(contentsOf: $0) }
        return data
    }

    /// Writes the chosen events to a file. An existing file is replaced in one step, or not at all.
    ///
    /// - Throws: ``ICSError``, also if the file holds anything but iCalendar, or its name ends as in `.pdf`.
    @discardableResult
    public func write(to url: URL, options: ExportOptions = ExportOptions()) throws -> ExportReport {
        var report = ExportReport()
        do {
            try FileSystem.requireFit(url.path, for: .iCalendar)
            try FileSystem.replace(url.path) { file in report = try export(options, to: file.write) }
        } catch let error as FileError {
            throw ICSError(error)
        }
        return report
    }

    /// Writes one file for each `UID` into a folder, as khal and vdirsyncer keep them.
    ///
    /// A `UID` keeps the file that it has there, whatever its name, and that is left alone if it says the same or is
    /// newer. A file that holds anything else is never replaced or removed.
    @discardableResult
    public func writeVdir(to folder: URL, options: ExportOptions = ExportOptions()) throws -> ExportReport {
        try updateVdir(at: folder, options: options).export
    }

    /// ``icsData(_:)``, off the caller's actor and cancellable.
    public func icsDataInBackground(_ options: ExportOptions = ExportOptions()) async throws -> Data {
        try await inBackground { try $0.icsData(options) }
    }

    /// ``write(to:options:)``, off the caller's actor. A cancelled export leaves no file, and an older one as it was.
    @discardableResult
    public func writeInBackground(to url: URL, options: ExportOptions = ExportOptions()) async throws -> ExportReport {
        try await inBackground { try $0.write(to: url, options: options) }
    }

    package func updateVdir(at folder: URL, options: ExportOptions) throws -> VdirReport {
        do {
            var vdir = try VdirFolder(folder.path)
            var report = try exportSeparately(options) { name, text in try vdir.save(text, named: name) }
            report.newerFiles = vdir.newerFiles.sorted()
            return VdirReport(export: report, outdatedFiles: vdir.outdatedFiles.sorted())
        } catch let error as FileError {
            throw ICSError(error)
        }
    }
}

/// What an export into a folder did.
package struct VdirReport {
    package let export: ExportReport
    /// The files that keep an old version of an item, because they hold other things too.
    package let outdatedFiles: [String]
}

/// Which events to export. The default is all of them.
public struct ExportOptions: Hashable, Sendable {
    /// Only these calendars, unless it is empty.
    public var calendars: Set<String>
    /// Only the series and to-dos with these IDs or `UID`s, unless it is empty.
    public var ids: [String]
    /// Only the series that have an occurrence on these days. Each is exported whole.
    public var days: ClosedRange<Day>?
    /// The zone in which ``days`` are meant.
    public var zone: Zone
    /// Only the to-dos that pass this, and the series of which an event does. Each is exported whole.
    public var filter: EventFilter?

    /// Options for an export.
    public init(calendars: Set<String> = [], ids: [String] = [], days: ClosedRange<Day>? = nil, zone: Zone = .utc) {
        self.calendars = calendars
        self.ids = ids
        self.days = days
        self.zone = zone
    }

    /// The IDs of the chosen series, or `nil` if whole calendars are chosen.
    package func chosenIDs(in allEvents: some EventSource & ToDoSource) throws -> Set<String>? {
        guard !ids.isEmpty || days != nil || filter != nil else { return nil }

        var source: any EventSource = allEvents
        var toDoSource: any ToDoSource = allEvents
        if !calendars.isEmpty {
            source = allEvents.restricted(toCalendars: calendars)
            toDoSource = allEvents.restrictingToDos(toCalendars: calendars)
        }

        var chosen: [EventSeries] = []
        var chosenToDos: [ToDo] = []
        for name in ids {
            do {
                chosen += try Self.copies(named: name, in: source)
            } catch let error as EventError where error.kind == .noSuchEvent {
                let toDos = try Self.copies(ofToDoNamed: name, in: toDoSource)
                guard !toDos.isEmpty else { throw error }
                chosenToDos += toDos
            }
        }

        if ids.isEmpty {
            chosen = try source.series(touching: days ?? Day.supported)
            chosenToDos = try days == nil ? toDoSource.toDos() : []
        }
        if let filter {
            chosen.removeAll { !$0.events.contains(where: filter.matches) }
            chosenToDos.removeAll { !filter.matches(toDo: $0) }
        }
        if let days {
            chosen.removeAll { !$0.occurs(on: days, in: zone) }
            chosenToDos.removeAll { $0.dueDay(in: zone).map(days.contains) != true }
        }
        return Set(chosen.map(\.id) + chosenToDos.map(\.id))
    }

    private static func copies(ofToDoNamed name: String, in source: any ToDoSource) throws -> [ToDo] {
        let matches = try source.toDos(named: name).all(identifiedBy: name)
        let shareOneUID = matches.allSatisfy { $0.uid == matches[0].uid }
        return shareOneUID ? matches : [try matches.one(identifiedBy: name)]
    }

    /// A `UID` names its copies in all calendars. Any other name must stand for one series.
    private static func copies(named name: String, in source: any EventSource) throws -> [EventSeries] {
        let matches = try source.allSeries(identifiedBy: name)
        let shareOneUID = matches.allSatisfy { $0.uid == matches[0].uid }
        return shareOneUID ? matches : [try source.series(identifiedBy: name)]
    }
}

/// What an export wrote.
public struct ExportReport: Hashable, Codable, Sendable {
    /// How many different `UID`s were written.
    public var seriesCount = 0
    /// The `UID`s of which two calendars held different copies. The newest version of each event was written.
    public var differingUIDs: [String] = []
    /// The files of a vdir that were left, since they have a newer version of their item. It is not encoded.
    public var newerFiles: [String] = []

    private enum CodingKeys: String, CodingKey {
        case seriesCount, differingUIDs
    }
}
