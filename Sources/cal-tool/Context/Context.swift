import CalKit
import CalSupport
import CalTerminal
import Foundation

/// What a command runs in. Each setting is worked out when it is first used, to keep the start quick.
final class Context {
    let arguments: Arguments
    let environment: [String: String]
    let console: Console
    let zones: ZoneDatabase

    private var knownZone: Zone?
    private var knownLocale: CalendarLocale?
    private var knownNow: Date?
    private var knownEvents: (any ICSExporting)?

    init(arguments: Arguments, environment: [String: String], console: Console) throws {
        (self.arguments, self.environment, self.console) = (arguments, environment, console)
        zones = ZoneDatabase(environment: environment)
        // What was typed is checked even where it goes unused, and before anything changes.
        if arguments.has(.zone) { _ = try zone }
        if arguments.has(.locale) || arguments.has(.firstWeekday) { _ = try locale }
        if arguments.has(.now) { _ = try now }
        _ = try system
    }

    var wantsJSON: Bool { arguments.has(.json) }

    var zone: Zone {
        get throws {
            try remembered(\.knownZone) {
                if let zone = try arguments.value(of: .zone, zones.zone(forSetting:)) { return zone }
                do { return try zones.zone(forSetting: environment["TZ"]) } catch {
                    throw Failure.usage("TZ: \(error)")
                }
            }
        }
    }

    var locale: CalendarLocale {
        get throws {
            try remembered(\.knownLocale) {
                var locale =
                    arguments[.locale].map(CalendarLocale.init(identifier:)) ?? CalendarLocale(environment: environment)
                if let name = arguments[.locale], !locale.isKnown {
                    throw Failure.usage("--locale: unknown locale \(name.quoted); use one such as en_GB, de_DE or C")
                }
                if let name = arguments[.firstWeekday] {
                    guard let weekday = Weekday(name: name) else {
                        throw Failure.usage("--first-weekday takes a day such as monday or sun, not \(name.quoted)")
                    }
                    locale.firstWeekday = weekday
                }
                return locale
            }
        }
    }

    var system: CalendarSystem {
        get throws { try arguments.value(of: .system, CalendarSystem.init(name:)) ?? .gregorian }
    }

    var now: Date {
        get throws {
            try remembered(\.knownNow) {
                let variable = environment["CAL_TOOL_NOW"].flatMap { $0.isEmpty ? nil : $0 }
                guard let text = arguments[.now] ?? variable else { return Date() }
                let zone = try zone
                let day = Day(Date(), in: zone)
                do { return try DateParser(today: day).moment(text).date(in: zone, defaultDay: day) } catch {
                    throw Failure.usage("\(arguments.has(.now) ? "--now" : "CAL_TOOL_NOW"): \(error)")
                }
            }
        }
    }

    var today: Day {
        get throws { Day(try now, in: try zone) }
    }

    /// The `--file`s or else the store, with every calendar. Most commands want `source`.
    var allEvents: any ICSExporting {
        get throws {
            try remembered(\.knownEvents) { () -> any ICSExporting in
                guard arguments.has(.file) else { return store }
                return try readFiles()
            }
        }
    }

    var screen: Screen {
        Screen(columns: Terminal.columns(environment: environment), usesColor: usesColor(on: .standardOutput))
    }

    var presentation: Presentation {
        get throws {
            Presentation(
                screen: screen, locale: try locale, zone: try zone, today: try today, calendars: try source.calendars())
        }
    }

    func usesColor(on file: OpenFile) -> Bool {
        switch arguments[.color] {
        case "always": true
        case "never": false
        default: file.isTerminal && environment["NO_COLOR", default: ""].isEmpty && environment["TERM"] != "dumb"
        }
    }

    private func remembered<Value>(_ slot: ReferenceWritableKeyPath<Context, Value?>, make: () throws -> Value)
        rethrows -> Value
    {
        if let known = self[keyPath: slot] { return known }
        let value = try make()
        self[keyPath: slot] = value
        return value
    }
}
