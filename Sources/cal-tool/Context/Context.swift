import CalKit
import CalSupport
import CalTerminal
import Foundation

/// What a command runs in: its arguments, the settings that apply, the store, and where output goes.
///
/// A setting is read when it is first used, so that a bad `$TZ` fails only the commands that need a zone.
final class Context {
    let arguments: Arguments
    let environment: [String: String]
    let console: Console
    let writeTracker: WriteTracker
    let zones: ZoneDatabase
    /// A command that stays open sets this before it uses the store, or its changes would bear the time of its start.
    var keepsClockRunning = false

    private(set) lazy var settings = Settings(environment: environment, zones: zones, warn: console.note)
    private(set) lazy var store = makeStore()
    private lazy var zoneResult = Result(catching: readZone)
    private lazy var localeResult = Result(catching: readLocale)
    private lazy var nowResult = Result(catching: readNow)
    private lazy var filesResult = Result(catching: readFiles)

    init(arguments: Arguments, environment: [String: String], console: Console, writeTracker: WriteTracker) throws {
        self.arguments = arguments
        self.environment = environment
        self.console = console
        self.writeTracker = writeTracker
        zones = ZoneDatabase(environment: environment)

        try checkTypedSettings()
        try refuseIgnoredOptions()
    }

    var wantsJSON: Bool { arguments.has(.json) }
    var isDryRun: Bool { arguments.has(.dryRun) }

    /// What was typed is checked even where it goes unused, and before anything changes.
    private func checkTypedSettings() throws {
        if arguments.has(.zone) {
            _ = try zone
        }
        if arguments.has(.locale) || arguments.has(.firstWeekday) {
            _ = try locale
        }
        if arguments.has(.now) {
            _ = try now
        }
        _ = try system

        do {
            _ = try arguments[.encoding].map(TextEncoding.init(named:))
        } catch {
            throw Failure.usage("--encoding: \(error); `iconv -l` lists the names")
        }
    }

    /// Those that say where and when the person is, and which store is theirs, may stand in an alias, and always pass.
    private func refuseIgnoredOptions() throws(Failure) {
        let name = arguments.command.name
        if arguments.has(.file), name != "info" {
            try refuseOption(.store, because: "with --file, the store is not read")
        }
        if !arguments.has(.file), !["import", "check", "connect", "subscribe", "remotes", "free"].contains(name) {
            try refuseOption(.encoding, because: "no file is read")
        }
        if ["undo", "redo", "history", "snooze", "remotes", "resolve", "config", "check", "pick"].contains(name) {
            try refuseOption(.calendar, because: "\(name) is not about one calendar")
        }
        if ["config", "pick"].contains(name) {
            try refuseOption(.file, because: "\(name) reads no events")
        }
    }

    // MARK: Zone and locale

    var zone: Zone {
        get throws { try zoneResult.get() }
    }

    var locale: CalendarLocale {
        get throws { try localeResult.get() }
    }

    var system: CalendarSystem {
        get throws { try arguments.value(of: .system, CalendarSystem.init(name:)) ?? .gregorian }
    }

    private func readZone() throws -> Zone {
        if let zone = try arguments.value(of: .zone, zones.zone(forSetting:)) {
            return zone
        }

        do {
            return try zones.zone(forSetting: environment["TZ"] ?? settings[.zone])
        } catch {
            throw Failure.usage("TZ: \(error)")
        }
    }

    private func readLocale() throws -> CalendarLocale {
        var locale = CalendarLocale(environment: environment)
        if let name = arguments[.locale] {
            try SettingKey.locale.check(name, zones: zones, calling: Option.locale.flag)
            locale = CalendarLocale(identifier: name)
        } else if SettingKey.locale.overridingVariable(in: environment) == nil, let name = settings[.locale] {
            locale = CalendarLocale(identifier: name)
        }

        locale.uses24HourClock = settings[.clock].map { $0 == "24" } ?? locale.uses24HourClock

        if let name = arguments[.firstWeekday] {
            guard let weekday = Weekday(name: name) else {
                throw Failure.usage("--first-weekday takes a day such as monday or sun, not \(name.quoted)")
            }
            locale.firstWeekday = weekday
        } else if let weekday = settings.firstWeekday {
            locale.firstWeekday = weekday
        }
        return locale
    }

    // MARK: The present

    var now: Date {
        get throws { try nowResult.get() }
    }

    var today: Day {
        get throws { try Day(now, in: zone) }
    }

    /// It runs if the given present cannot be read. The commands that show or write the present report that.
    var clock: @Sendable () -> Date {
        guard givenPresent != nil || !keepsClockRunning, let now = try? now else { return { Date() } }
        return { now }
    }

    private var givenPresent: (text: String, source: String)? {
        if let text = arguments[.now] {
            return (text, Option.now.flag)
        }
        return environment["CAL_TOOL_NOW"].flatMap { $0.isEmpty ? nil : ($0, "CAL_TOOL_NOW") }
    }

    private func readNow() throws -> Date {
        guard let (text, source) = givenPresent else { return Date() }
        let zone = try zone
        let realToday = Day(Date(), in: zone)

        do {
            return try DateParser(today: realToday).moment(text).date(in: zone, defaultDay: realToday)
        } catch {
            throw Failure.usage("\(source): \(error)")
        }
    }

    // MARK: The store and the files

    var storeURL: URL {
        arguments[.store].map { URL(fileURLWithPath: $0, isDirectory: false) }
            ?? EventStore.defaultLocation(environment: environment)
    }

    /// The `--file`s or else the store, with every calendar. Most commands want `events` or `toDos`.
    var source: any ICSExporting & ToDoSource {
        get throws {
            guard arguments.has(.file) else { return store }
            return try filesResult.get()
        }
    }

    func makeStore(patience: Duration = .seconds(60)) -> EventStore {
        EventStore(at: storeURL, zones: zones, patience: patience, ownAddresses: settings.ownAddresses, clock: clock)
    }

    /// The store, for a command that changes it.
    func storeToChange() throws(Failure) -> EventStore {
        guard !arguments.has(.file) else {
            throw .usage("--file is only for reading; to put its events in the store, run `cal-tool import FILE`")
        }
        return store
    }

    /// Closes the store, which may be replaced while a command waits. It is opened again when it is next used.
    func closeStore() {
        store = makeStore()
    }

    func reloadSettings() {
        settings = Settings(environment: environment, zones: zones) { _ in }
    }

    /// An option that would be ignored is an error, so that nobody believes that it had an effect.
    func refuseOption(_ option: Option, because reason: String) throws(Failure) {
        guard !arguments.has(option) else { throw .usage("\(reason); leave out \(option.flag)") }
    }

    /// Reads the zone again, since the machine's may change while a command waits.
    func reloadZone() {
        zoneResult = Result(catching: readZone)
    }

    /// Refuses to write over the store or its journals, whichever way they are named.
    func requireNotStore(_ path: String) throws(Failure) {
        guard !store.isOwnFile(path) else { throw .failed("\(path) is the store itself; choose another file") }
    }

    func load(_ paths: [String]) throws -> [ICSInput] {
        if paths.contains(where: { $0.isURL && !FileManager.default.fileExists(atPath: $0) }) {
            throw Failure.urlInPlaceOfFile
        }
        return try ICSInput.open(paths, encoding: arguments[.encoding])
    }

    private func readFiles() throws -> ICSFile {
        let inputs = try load(arguments.values(of: .file))
        let file = try ICSFile(inputs, zones: zones, ownAddresses: settings.ownAddresses, clock: clock)
        console.report(file.report)
        return file
    }
}

// MARK: Output

extension Context {
    var screen: Screen {
        Screen(columns: Terminal.columns(environment: environment), usesColor: usesColor(on: .standardOutput))
    }

    /// The zone whose times are shown beside the viewer's, if the settings name one.
    var secondZone: Zone? {
        get throws { try settings[.secondZone].map { try zones.zone(named: $0) } }
    }

    /// With the colours of the chosen calendars.
    var presentation: Presentation {
        get throws { try makePresentation(calendars: chosenEvents.calendars()) }
    }

    /// It reads nothing from the store, and so cannot fail on it after a change.
    func makePresentation(calendars: [CalendarInfo] = []) throws -> Presentation {
        var presentation = try Presentation(
            screen: screen, locale: locale, zone: zone, today: today, calendars: calendars)
        presentation.secondZone = try secondZone
        return presentation
    }

    /// The day and time of an occurrence, for a sentence.
    func when(_ occurrence: Occurrence) throws -> String {
        try makePresentation().when(occurrence)
    }

    func usesColor(on file: OpenFile) -> Bool {
        switch arguments[.color] {
        case "always":
            return true
        case "never":
            return false
        default:
            let isTurnedOff = !environment["NO_COLOR", default: ""].isEmpty
            return file.isTerminal && !isTurnedOff && environment["TERM"] != "dumb"
        }
    }

    /// Prints `json` if that is asked for, and else `text`, which is already safe for a terminal.
    func write(_ text: String, json: some Encodable) throws {
        if wantsJSON {
            try console.write(json: json)
        } else {
            try console.write(text)
        }
    }

    /// Prints a message as it is, or as the one field of a JSON object.
    func write(message text: String, field: String) throws {
        if wantsJSON {
            try console.write(json: [field: text])
        } else {
            try console.write(iCalendar: Array(text.utf8))
        }
    }

    /// Prints `json` if that is asked for, and else one line, which may hold text from anywhere.
    func say(_ line: String, json: some Encodable) throws {
        try write(line.printable + "\n", json: json)
    }
}
