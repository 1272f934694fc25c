import CalKit
import CalSupport

/// One key of the settings file, and the values that it takes.
struct SettingKey: Sendable {
    let name: String
    let help: String
    /// Whether several lines add up. Otherwise the last one counts.
    var isList = false
    /// The variables of the environment that win over it.
    var variables: [String] = []
    /// Throws if a value is of no use.
    var validate: @Sendable (String, ZoneDatabase) throws -> Void = { _, _ in }

    /// Refuses a value that is of no use, with a message that starts with `name`.
    func check(_ value: String, zones: ZoneDatabase, calling name: String) throws(Failure) {
        do {
            try validate(value, zones)
        } catch {
            throw .usage("\(name): \(error)")
        }
    }

    func overridingVariable(in environment: [String: String]) -> String? {
        variables.first { !environment[$0, default: ""].isEmpty }
    }
}

extension SettingKey {
    static let all: [SettingKey] = [
        .me, .sendmail, .calendar, .toDoCalendar, .alarm, .duration, .hidden, .hours, .zone, .secondZone, .locale,
        .clock, .firstWeekday,
    ]

    static let me = SettingKey(
        name: "me", help: "Your mail addresses, with commas between them", isList: true,
        validate: { text, _ in
            if let other = addresses(in: text).first(where: { !$0.contains("@") && !$0.contains(":") }) {
                throw Failure.usage("\(other.quoted) is no address; write it like me@example.org")
            }
        })

    static let sendmail = SettingKey(name: "sendmail", help: "The command that sends a mail; else `sendmail -t`")

    static let calendar = SettingKey(name: "calendar", help: "Where new events, invitations and to-dos go")

    static let toDoCalendar = SettingKey(name: "todo-calendar", help: "Where new to-dos go, if not there")

    static let alarm = SettingKey(
        name: "alarm", help: "How long before a new event to remind, such as 15m",
        validate: { text, _ in _ = try EventDuration(parsing: text) })

    static let duration = SettingKey(
        name: "duration", help: "The length of a new event, such as 30m",
        validate: { text, _ in
            guard try EventDuration(parsing: text).nominalSeconds > 0 else {
                throw Failure.usage("\(text.quoted) is no time at all; give a length such as 30m")
            }
        })

    static let hidden = SettingKey(
        name: "hidden", help: "Calendars that views leave out, with commas between them", isList: true)

    static let hours = SettingKey(
        name: "hours", help: "The hours in which `free` looks, such as 09:00-17:00",
        validate: { text, _ in
            guard DailyHours(text) != nil else {
                throw Failure.usage("give two different times, such as 09:00-17:00, not \(text.quoted)")
            }
        })

    static let zone = SettingKey(
        name: "tz", help: "Your time zone, such as Europe/Berlin", variables: ["TZ"],
        validate: { text, zones in _ = try zones.zone(forSetting: text) })

    static let secondZone = SettingKey(
        name: "second-tz", help: "A zone whose times are shown beside yours",
        validate: { text, zones in _ = try zones.zone(named: text) })

    static let locale = SettingKey(
        name: "locale", help: "Names, first weekday and clock, such as de_DE",
        variables: ["LC_ALL", "LC_TIME", "LANG"],
        validate: { text, _ in
            guard CalendarLocale(identifier: text).isKnown else {
                throw Failure.usage("unknown locale \(text.quoted); use one such as en_GB, de_DE or C")
            }
        })

    static let clock = SettingKey(
        name: "clock", help: "12 or 24 hours, whatever the locale",
        validate: { text, _ in
            guard ["12", "24"].contains(text) else { throw Failure.usage("give 12 or 24, not \(text.quoted)") }
        })

    static let firstWeekday = SettingKey(
        name: "first-weekday", help: "The day that weeks start on",
        validate: { text, _ in
            guard Weekday(name: text) != nil else {
                throw Failure.usage("give a day such as monday or sun, not \(text.quoted)")
            }
        })

    static func named(_ name: String) throws(Failure) -> SettingKey {
        if let key = all.first(where: { $0.name == name }) {
            return key
        }

        let advice = name.suggestion(from: all.map(\.name), else: "`cal-tool config` lists them")
        throw Failure.usage("unknown setting \(name.quoted); \(advice)")
    }

    static func addresses(in text: String) -> [String] {
        text.split { $0 == "," || $0.isWhitespace }.map(String.init)
    }

    /// Splits at commas, but not at those between double quotes.
    static func names(in text: String) -> [String] {
        var isQuoted = false
        let fields = text.split { character in
            if character == "\"" {
                isQuoted.toggle()
            }
            return character == "," && !isQuoted
        }

        return fields.map { String($0).trimmed }.filter { !$0.isEmpty }.map { name in
            guard name.count > 2, name.hasPrefix("\""), name.hasSuffix("\"") else { return name }
            return String(name.dropFirst().dropLast())
        }
    }
}
