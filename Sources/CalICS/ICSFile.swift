import CalDates
import CalEvents
import CalSupport
import Foundation

/// The events of one or more .ics files, in memory.
///
/// It gives the same answers as a store into which the same files were imported, and writing it loses nothing.
///
/// ```swift
/// var file = try ICSFile(contentsOf: url)
/// let today = try file.occurrences(on: Day(2014, 9, 2), in: berlin)
/// try file.add(Event("Dentist", start: .allDay(Day(2014, 9, 3))))
/// try file.write(to: url)
/// ```
public struct ICSFile: ICSExporting, ToDoSource {
    private var items = MemoryItems()
    private let zones: ZoneDatabase
    private var owner = OwnAddresses()
    private var clock: @Sendable () -> Date = { Date() }

    /// What was read and what was wrong with it.
    public private(set) var report = ImportReport()

    /// A file with no events.
    public init(zones: ZoneDatabase = ZoneDatabase()) {
        self.zones = zones
    }

    /// Reads files that are loaded already. Of several versions of an event, the newest counts.
    ///
    /// - Parameters:
    ///   - inputs: The files.
    ///   - zones: Where zones are looked up.
    ///   - ownAddresses: The owner's mail addresses, which tell what they have declined and what they organize.
    ///   - clock: Gives the `DTSTAMP` of an event that has none.
    public init(
        _ inputs: [ICSInput], zones: ZoneDatabase = ZoneDatabase(), ownAddresses: [String] = [],
        clock: @escaping @Sendable () -> Date = { Date() }
    ) throws {
        self.zones = zones
        self.clock = clock
        owner = OwnAddresses(ownAddresses)

        let batch = try ImportBatch(inputs, options: ImportOptions(), zones: zones, now: clock())
        report = try Importer.run(batch, into: &items)
    }

    /// Reads an .ics file, a .zip archive of them, or a folder with all .ics files below it.
    public init(contentsOf url: URL, zones: ZoneDatabase = ZoneDatabase()) throws {
        try self.init(ICSInput.load(contentsOf: url), zones: zones)
    }

    /// ``init(contentsOf:zones:)``, off the caller's actor and cancellable.
    public static func loadInBackground(contentsOf url: URL, zones: ZoneDatabase = ZoneDatabase()) async throws
        -> ICSFile
    {
        try await Background.run { try ICSFile(contentsOf: url, zones: zones) }
    }

    /// Reads iCalendar text.
    public init(text: String, zones: ZoneDatabase = ZoneDatabase()) throws {
        try self.init([ICSInput(text.utf8)], zones: zones)
    }

    /// Finds what is wrong in some files without keeping their events. A file that is no calendar is a warning.
    public static func check(_ inputs: [ICSInput], zones: ZoneDatabase = ZoneDatabase()) throws -> ImportReport {
        let batch = try ImportBatch(inputs, options: ImportOptions(), zones: zones, now: nil, toleratesWrongFiles: true)
        return try batch.dryRun()
    }

    /// The calendars, by name: each file's `X-WR-CALNAME`, or `default`.
    public func calendars() -> [CalendarInfo] {
        var eventCounts: [String: Int] = [:]
        for held in items.all.map(\.held) {
            eventCounts[held.calendar, default: 0] += held.item.events.count
        }
        let calendars = items.headers().map { header in
            CalendarInfo(name: header.name, color: header.color, eventCount: eventCounts[header.name] ?? 0)
        }
        return calendars.withDistinctColors()
    }

    /// The series that may have an occurrence on one of `days`, by ID.
    public func series(touching days: ClosedRange<Day>) -> [EventSeries] {
        series(of: items.all.filter { $0.span?.overlaps(days) == true })
    }

    /// All to-dos, by ID.
    public func toDos() -> [ToDo] {
        items.all.compactMap(\.held.toDo).sorted { $0.id < $1.id }
    }

    /// The busy periods of its `VFREEBUSY` components.
    public func busyPeriods(in zone: Zone) throws -> [BusyPeriod] {
        try items.all.flatMap { try $0.held.busyPeriods(in: zone) }
    }

    /// What its `VFREEBUSY` components say of each person, by address. Those that name nobody count as one person's.
    public func availabilities(in zone: Zone) throws -> [Availability] {
        let parts = Dictionary(grouping: try items.all.flatMap { try $0.held.availabilities(in: zone) }, by: \.name)
        return parts.sorted { $0.key < $1.key }.map { name, parts in
            Availability(name, known: parts.flatMap(\.known), busy: parts.flatMap(\.busy))
        }
    }

    /// Adds an event, or replaces the series that has its `UID`. An override joins its series instead.
    ///
    /// - Parameters:
    ///   - event: The event.
    ///   - calendar: The calendar to hold it. The default is the file's only calendar, or else `default`.
    /// - Returns: The event as a series, with its ID.
    /// - Throws: ``ICSError`` if the event cannot be written as iCalendar.
    @discardableResult
    public mutating func add(_ event: Event, to calendar: String? = nil) throws -> EventSeries {
        let calendar = calendar ?? usualCalendar
        let held = items.item(uid: event.uid, in: calendar)?.series
        return try save((held ?? EventSeries(nil, calendar: calendar)).adding(event))
    }

    /// Adds a series, or replaces the one that has its `UID` in its calendar. Returns it as it is now held.
    @discardableResult
    public mutating func save(_ series: EventSeries) throws -> EventSeries {
        let held = items.item(uid: series.uid, in: series.calendar)
        return try items.save(series, over: held, at: clock()).owned(by: owner)
    }

    /// Removes a series.
    public mutating func remove(_ series: EventSeries) throws {
        guard let held = items.item(uid: series.uid, in: series.calendar) else { return }
        try items.removeEvents(of: held)
    }

    /// Hands the chosen events to `write`, a piece at a time.
    @discardableResult
    public func export(_ options: ExportOptions, to write: ([UInt8]) throws -> Void) throws -> ExportReport {
        try exporter(options).export(to: write)
    }

    /// Hands each chosen `UID` to `write` as a calendar of its own, with a name that is safe for its file.
    @discardableResult
    public func exportSeparately(_ options: ExportOptions, to write: (String, [UInt8]) throws -> Void) throws
        -> ExportReport
    {
        try exporter(options).exportSeparately(to: write)
    }

    /// All series by ID, also those that have no occurrence.
    var allSeries: [EventSeries] { series(of: items.all) }

    private var usualCalendar: String {
        let headers = items.headers()
        return headers.count == 1 ? headers[0].name : CalendarInfo.defaultName
    }

    private func series(of chosen: some Collection<MemoryItems.SpannedItem>) -> [EventSeries] {
        chosen.map(\.held).sorted { $0.id < $1.id }.compactMap { $0.series?.owned(by: owner) }
    }

    private func exporter(_ options: ExportOptions) throws -> Exporter {
        Exporter(items, calendars: options.calendars, ids: try options.chosenIDs(in: self), zones: zones)
    }
}
