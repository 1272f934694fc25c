import CalKit
import CalSupport

/// What the settings file says. A line that is of no use is left out, with a warning.
struct Settings {
    private struct Entry {
        var value: String
        /// `file:line`.
        let place: String
    }

    /// Another kind of file in its place must not bury what the command prints.
    private static let mostWarnings: Int = 10

    private let zones: ZoneDatabase
    private var entries: [String: Entry] = [:]
    /// What could not be read, each as `file:line: message`.
    private(set) var warnings: [String] = []

    init(environment: [String: String], zones: ZoneDatabase) {
        self.zones = zones
        guard let path = SettingsFile.path(in: environment) else { return }

        do {
            for (index, line) in try SettingsFile(path: path).lines.enumerated() {
                read(line, at: "\(path):\(index + 1)")
            }
        } catch {
            warnings.append(error.description)
        }

        if warnings.count > Self.mostWarnings {
            let rest = warnings.count - Self.mostWarnings
            warnings = warnings.prefix(Self.mostWarnings) + ["\(path): and \(rest.counted("more bad line"))"]
        }
    }

    /// The value as it is written.
    subscript(key: SettingKey) -> String? { entries[key.name]?.value }

    var ownAddresses: [String] { SettingKey.addresses(in: self[.me] ?? "") }

    /// Where new things go.
    var calendar: String? { self[.calendar] }

    /// How long before a new event it reminds.
    var alarm: EventDuration? { self[.alarm].flatMap { try? EventDuration(parsing: $0) } }

    /// The length of a new event.
    var duration: EventDuration? { self[.duration].flatMap { try? EventDuration(parsing: $0) } }

    var hidden: [String] { SettingKey.names(in: self[.hidden] ?? "") }

    var hours: DailyHours? { self[.hours].flatMap { DailyHours($0) } }

    var firstWeekday: Weekday? { self[.firstWeekday].flatMap { Weekday(name: $0) } }

    /// What is wrong with the value of a key that is checked late.
    func lateWarning(about key: SettingKey) -> String? {
        guard key.isCheckedLate, let entry = entries[key.name] else { return nil }
        return warning(about: entry, of: key)
    }

    private mutating func read(_ line: SettingsFile.Line, at place: String) {
        switch line {
        case .blankOrComment:
            break
        case .unreadable(let text):
            warnings.append("\(place): \(text.quoted) is no setting; write `key = value`")
        case .setting(let name, let value):
            do {
                add(Entry(value: value, place: place), to: try SettingKey.named(name))
            } catch {
                warnings.append("\(place): \(error)")
            }
        }
    }

    private mutating func add(_ entry: Entry, to key: SettingKey) {
        guard !entry.value.isEmpty else { return }

        if !key.isCheckedLate, let warning = warning(about: entry, of: key) {
            warnings.append(warning)
        } else if key.isList, entries[key.name] != nil {
            entries[key.name]?.value += ", " + entry.value
        } else {
            entries[key.name] = entry
        }
    }

    private func warning(about entry: Entry, of key: SettingKey) -> String? {
        do {
            try key.check(entry.value, zones)
            return nil
        } catch {
            return "\(entry.place): \(key.name): \(error)"
        }
    }
}
