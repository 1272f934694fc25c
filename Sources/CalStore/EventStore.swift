import CalDates
import CalEvents
import CalICS
import CalSupport
import Foundation

/// Named calendars in one SQLite file.
///
/// A missing store reads as empty, and the first change creates it for its owner only. Each change is one
/// transaction: it is on disk when the method returns, or it has not happened. Many tasks and programs may use a
/// store at once, and readers do not wait for writers.
///
/// ```swift
/// let store = EventStore(at: url)
/// try store.importEvents(from: ICSInput.load(contentsOf: export))
/// let agenda = try store.agenda(for: Month(2014, 9).days, in: berlin)
/// ```
public final class EventStore: ICSExporting {
    let file: StoreFile
    package let zones: ZoneDatabase
    let ownAddresses: [String]
    package let clock: @Sendable () -> Date
    /// Only the store inside a `StoreBatch` has one, and reads and changes through it.
    private let openBatch: OpenBatch?

    /// The store in the file at `url`. Nothing is opened until it is needed.
    ///
    /// - Parameters:
    ///   - url: The file.
    ///   - zones: Where zones are looked up, each time that events are read.
    ///   - patience: How long a change waits for other programs' changes before it gives up.
    ///   - ownAddresses: The owner's mail addresses, which tell what they have declined and what they organize.
    ///   - clock: Gives the time of each change.
    public init(
        at url: URL, zones: ZoneDatabase = ZoneDatabase(), patience: Duration = .seconds(60),
        ownAddresses: [String] = [], clock: @escaping @Sendable () -> Date = { Date() }
    ) {
        file = StoreFile(path: url.path, patience: patience, zones: zones)
        self.zones = zones
        self.ownAddresses = ownAddresses
        self.clock = clock
        openBatch = nil
    }

    init(_ store: EventStore, inside batch: OpenBatch) {
        file = store.file
        zones = store.zones
        ownAddresses = store.ownAddresses
        clock = store.clock
        openBatch = batch
    }

    /// `$CAL_TOOL_STORE`, else `cal-tool/calendar.db` under `$XDG_DATA_HOME`, else under `~/.local/share`.
    ///
    /// A relative `$XDG_DATA_HOME` is ignored, or each working folder would have a store of its own.
    public static func defaultLocation(environment: [String: String]) -> URL {
        let variables = environment.filter { !$0.value.isEmpty }

        var dataFolder = (variables["HOME"] ?? NSHomeDirectory()) + "/.local/share"
        if let folder = variables["XDG_DATA_HOME"], folder.hasPrefix("/") {
            dataFolder = folder
        }
        let path = variables["CAL_TOOL_STORE"] ?? dataFolder + "/cal-tool/calendar.db"
        return URL(fileURLWithPath: path, isDirectory: false)
    }

    /// Whether the store's file is there.
    public var exists: Bool { !FileSystem.isMissing(file.path) }

    /// Whether `path` is the store or one of its journals, whichever way it is named.
    package func isOwnFile(_ path: String) -> Bool {
        let store = FileSystem.canonical(file.path)
        let target = FileSystem.canonical(path)
        return ["", "-wal", "-shm", "-journal", "-sync"].contains { store + $0 == target }
    }

    /// The calendars, by name.
    public func calendars() throws -> [CalendarInfo] {
        try read { try $0.calendars() } ?? []
    }

    /// The series that may have an occurrence on one of `days`.
    public func series(touching days: ClosedRange<Day>) throws -> [EventSeries] {
        try read { try $0.series(touching: days) } ?? []
    }

    /// The series that may have a reminder that fires on one of `days`.
    public func series(remindingOn days: ClosedRange<Day>) throws -> [EventSeries] {
        try read { try $0.series(remindingOn: days) } ?? []
    }

    /// The series that match `query`.
    public func series(matching query: SearchQuery) throws -> [EventSeries] {
        try read { try $0.series(matching: query) } ?? []
    }

    /// The series whose `UID` is `name`, or whose ID starts with it.
    public func series(named name: String) throws -> [EventSeries] {
        try read { try $0.series(named: name) } ?? []
    }

    /// The busy periods of the `VFREEBUSY` components that were imported.
    public func busyPeriods(in zone: Zone) throws -> [BusyPeriod] {
        try read { snapshot in
            let query = "SELECT revision FROM item WHERE event_count = 0 AND to_do IS NULL"
            return try snapshot.connection.integers(query).flatMap {
                try snapshot.wholeItem(inRevision: $0).busyPeriods(in: zone)
            }
        } ?? []
    }

    /// Hands the chosen events to `write`, a piece at a time.
    @discardableResult
    public func export(_ options: ExportOptions, to write: ([UInt8]) throws -> Void) throws -> ExportReport {
        try withExporter(options) { try $0.export(to: write) } ?? ICSFile(zones: zones).export(options, to: write)
    }

    /// Hands each chosen `UID` to `write` as a calendar of its own, with a name that is safe for its file.
    @discardableResult
    public func exportSeparately(_ options: ExportOptions, to write: (String, [UInt8]) throws -> Void) throws
        -> ExportReport
    {
        try withExporter(options) { try $0.exportSeparately(to: write) }
            ?? ICSFile(zones: zones).exportSeparately(options, to: write)
    }

    /// Gives `nil` if there is no store.
    func read<Result>(_ body: (Snapshot) throws -> Result) throws -> Result? {
        if let openBatch {
            return try openBatch.read(body)
        }
        return try file.read { try body(Snapshot($0, zones: zones, ownAddresses: ownAddresses)) }
    }

    var isInBatch: Bool { openBatch != nil }

    /// Makes one change, or makes it and rolls it back. A missing store is created only for one that succeeds.
    func change<Result>(_ origin: ChangeOrigin, isDryRun: Bool, _ body: (inout Transaction) throws -> Result) throws
        -> Result
    {
        if !exists {
            let scratch = try Connection(temporaryFor: file.path)
            try Schema.createTables(scratch)
            let snapshot = try Snapshot(scratch, zones: zones, ownAddresses: ownAddresses)
            var transaction = try Transaction(snapshot, origin: origin, at: clock(), isDryRun: false)
            let result = try body(&transaction)
            if isDryRun {
                return result
            }
        }
        guard isDryRun else { return try change(origin, body) }

        var result: Result?
        do {
            return try change(origin) { transaction -> Result in
                result = try body(&transaction)
                throw RolledBack()
            }
        } catch {
            guard error is RolledBack, let result else { throw error }
            return result
        }
    }

    private struct RolledBack: Error {}

    /// Makes one change. `label` names it in the history, unless `body` gives it another.
    func change<Result>(
        _ origin: ChangeOrigin, label: String = "", _ body: (inout Transaction) throws -> Result
    ) throws -> Result {
        if let openBatch {
            return try openBatch.add(label: label, body)
        }

        let done = try withWriteLock { snapshot in
            var transaction = try Transaction(snapshot, origin: origin, at: clock(), isDryRun: false)
            transaction.label = label
            let result = try body(&transaction)
            try transaction.finish()
            return (result: result, hasChangedAnything: transaction.hasChangedAnything)
        }

        if done.hasChangedAnything {
            WriteTracker.noteChange(to: file.path)
        }
        return done.result
    }

    /// Runs `body` in a write transaction. By itself that adds nothing to the history.
    func withWriteLock<Result>(_ body: (Snapshot) throws -> Result) throws -> Result {
        try file.write { try body(Snapshot($0, zones: zones, ownAddresses: ownAddresses)) }
    }

    /// Works a change out without making it, and without waiting for writers. Gives `nil` if there is no store.
    func dryRun<Result>(_ origin: ChangeOrigin, _ body: (inout Transaction) throws -> Result) throws -> Result? {
        try read { snapshot in
            var transaction = try Transaction(snapshot, origin: origin, at: clock(), isDryRun: true)
            return try body(&transaction)
        }
    }

    private func withExporter(_ options: ExportOptions, _ body: (Exporter) throws -> ExportReport) throws
        -> ExportReport?
    {
        let ids = try options.chosenIDs(in: self)
        return try read { try body(Exporter($0, calendars: options.calendars, ids: ids, zones: zones)) }
    }
}

extension EventStore: IndexedSource {
    /// Up to so many series are read in the order of the file, which is quickest. More are read as an answer goes on.
    private static let maxReadAtOnce = 2000

    package func withCandidates(_ selection: SeriesSelection, _ body: (Candidates) throws -> Void) throws {
        let answered: Void? = try read { snapshot in
            let candidates = try snapshot.candidates(for: selection)
            if candidates.count <= Self.maxReadAtOnce {
                try body(Candidates(keys: candidates.map(\.key).sorted(), series: snapshot.series(inRevision:)))
            } else {
                try body(Candidates(candidates, series: snapshot.series(inRevision:)))
            }
        }

        if answered == nil {
            try body(Candidates([]))
        }
    }
}
