import CalKit
import CalSupport
import CalTerminal
import Foundation

/// What a command runs in. Each setting is worked out when it is first used, to keep the start quick.
final class Context {
    let arguments: Arguments
    let environment: [String: String]
    let console: Console
    let footprint: WriteTracker
    let zones: ZoneDatabase
    /// A command that stays open sets this before it uses the store, or its changes would bear the time of its start.
    var keepsClockRunning: Bool = false

    private var knownZone: Zone?
    private var knownLocale: CalendarLocale?
    private var knownNow: Date?
    private var knownSettings: Settings?
    private var knownStore: EventStore?
    private var knownEvents: (any ICSExporting & ToDoSource)?

    init(arguments: Arguments, environment: [String: String], console: Console, footprint: WriteTracker) throws {
        self.arguments = arguments
        self.environment = environment
        self.console = console
        self.footprint = footprint
        zones = ZoneDatabase(environment: environment)

        try checkTypedSettings()
    }

    var wantsJSON: Bool { arguments.has(.json) }

    var zone: Zone {
        get throws { try remembered(\.knownZone, make: readZone) }
    }

    var locale: CalendarLocale {
        get throws { try remembered(\.knownLocale, make: readLocale) }
    }

    var system: CalendarSystem {
        get throws { try arguments.value(of: .system, CalendarSystem.init(name:)) ?? .gregorian }
    }

    var now: Date {
        get throws { try remembered(\.knownNow, make: readNow) }
    }

    var today: Day {
        get throws { Day(try now, in: try zone) }
    }

    var settings: Settings {
        remembered(\.knownSettings) {
            let settings = Settings(environment: environment, zones: zones)
            for warning in settings.warnings {
                console.note(warning)
            }
            return settings
        }
    }

    var store: EventStore {
        remembered(\.knownStore) {
            EventStore(path: storePath, zones: zones, ownAddresses: settings.ownAddresses, clock: clock)
        }
    }

    /// The `--file`s or else the store, with every calendar. Most commands want `source`.
    var allEvents: any ICSExporting & ToDoSource {
        get throws { try remembered(\.knownEvents, make: openEvents) }
    }

    var screen: Screen {
        Screen(columns: Terminal.columns(environment: environment), usesColor: usesColor(on: .standardOutput))
    }

    var presentation: Presentation {
        get throws {
            let calendars = try chosenEvents.calendars()
            return try Presentation(screen: screen, locale: locale, zone: zone, today: today, calendars: calendars)
        }
    }

    /// Closes the store and forgets the zone. Either may be another one when a waiting command goes on.
    func forgetStoreAndZone() {
        knownStore = nil
        knownEvents = nil
        knownZone = nil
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

    /// A present that cannot be read is reported by the commands that show or write it.
    var clock: @Sendable () -> Date {
        let isPresentGiven = arguments.has(.now) || !environment["CAL_TOOL_NOW", default: ""].isEmpty
        guard isPresentGiven || !keepsClockRunning, let now = try? now else { return { Date() } }
        return { now }
    }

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
        var locale = try typedLocale() ?? storedLocale() ?? CalendarLocale(environment: environment)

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

    private func storedLocale() -> CalendarLocale? {
        guard SettingKey.locale.overridingVariable(in: environment) == nil, let name = settings[.locale] else {
            return nil
        }

        if let warning = settings.lateWarning(about: .locale) {
            console.note(warning)
            return nil
        }
        return CalendarLocale(identifier: name)
    }

    private func typedLocale() throws -> CalendarLocale? {
        guard let name = arguments[.locale] else { return nil }

        let locale = CalendarLocale(identifier: name)
        guard locale.isKnown else {
            throw Failure.usage("--locale: unknown locale \(name.quoted); use one such as en_GB, de_DE or C")
        }
        return locale
    }

    private func readNow() throws -> Date {
        if let text = arguments[.now] {
            return try date(text, setBy: "--now")
        }
        if let text = environment["CAL_TOOL_NOW"], !text.isEmpty {
            return try date(text, setBy: "CAL_TOOL_NOW")
        }
        return Date()
    }

    /// Reads a time against the real clock. `setting` is what an error blames.
    private func date(_ text: String, setBy setting: String) throws -> Date {
        let zone = try zone
        let realToday = Day(Date(), in: zone)

        do {
            return try DateParser(today: realToday).moment(text).date(in: zone, defaultDay: realToday)
        } catch {
            throw Failure.usage("\(setting): \(error)")
        }
    }

    private func openEvents() throws -> any ICSExporting & ToDoSource {
        guard arguments.has(.file) else { return store }
        return try readFiles()
    }

    private func remembered<Value>(_ slot: ReferenceWritableKeyPath<Context, Value?>, make: () throws -> Value)
        rethrows -> Value
    {
        if let known = self[keyPath: slot] {
            return known
        }

        let value = try make()
        self[keyPath: slot] = value
        return value
    }
}
