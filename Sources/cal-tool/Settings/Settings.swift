import CalKit
import CalSupport
import Foundation

/// What the settings file says. A line that is of no use is left out, with a warning.
struct Settings {
    /// Another kind of file in its place must not bury what the command prints.
    private static let maxWarnings = 10

    private var values: [String: String] = [:]

    init(environment: [String: String], zones: ZoneDatabase, warn: (String) -> Void) {
        guard let path = SettingsFile.path(in: environment) else { return }

        var lines: [SettingsFile.Line] = []
        do {
            lines = try SettingsFile(path: path).lines
        } catch {
            warn(error.description)
        }

        var warnings: [String] = []
        for (number, line) in zip(1..., lines) {
            do {
                try read(line, zones: zones)
            } catch {
                warnings.append("\(path):\(number): \(error)")
            }
        }

        warnings.prefix(Self.maxWarnings).forEach(warn)
        if warnings.count > Self.maxWarnings {
            warn("\(path): and \((warnings.count - Self.maxWarnings).counted("more bad line"))")
        }
    }

    /// The value as it is written.
    subscript(key: SettingKey) -> String? { values[key.name] }

    var ownAddresses: [String] { SettingKey.addresses(in: self[.me] ?? "") }

    /// How long before a new event it reminds.
    var alarm: EventDuration? { self[.alarm].flatMap { try? EventDuration(parsing: $0) } }

    /// The length of a new event.
    var duration: EventDuration? { self[.duration].flatMap { try? EventDuration(parsing: $0) } }

    var hidden: [String] { SettingKey.names(in: self[.hidden] ?? "") }

    var hours: DailyHours? { self[.hours].flatMap { DailyHours($0) } }

    var firstWeekday: Weekday? { self[.firstWeekday].flatMap { Weekday(name: $0) } }

    private mutating func read(_ line: SettingsFile.Line, zones: ZoneDatabase) throws(Failure) {
        switch line {
        case .blankOrComment:
            break
        case .unreadable(let text):
            throw .usage("\(text.quoted) is no setting; write `key = value`")
        case .setting(let name, let value):
            let key = try SettingKey.named(name)
            guard !value.isEmpty else { return }
            try key.check(value, zones: zones, calling: name)

            let earlier = key.isList ? values[name] : nil
            values[name] = earlier.map { "\($0), \(value)" } ?? value
        }
    }
}

/// The file `cal-tool/config` under `$XDG_CONFIG_HOME`: lines of `key = value`, and comments that start with `#`.
///
/// People edit it too, so the lines that are not set keep their bytes.
struct SettingsFile {
    enum Line {
        case blankOrComment
        case setting(key: String, value: String)
        case unreadable(String)
    }

    private static let maxSize = 1 << 20

    let path: String
    /// Without their line feeds.
    private var rawLines: [ArraySlice<UInt8>] = []

    /// A missing file is empty.
    init(path: String) throws(FileError) {
        self.path = path

        // Reading a pipe or a device might never end.
        guard !FileSystem.isMissing(path), FileSystem.kind(of: path) != .other else { return }

        let bytes = try FileSystem.read(path, limit: Self.maxSize)
        rawLines = bytes.split(separator: .lineFeed, omittingEmptySubsequences: false)
        if rawLines.last?.isEmpty == true {
            rawLines.removeLast()
        }
    }

    static func path(in environment: [String: String]) -> String? {
        if let folder = environment["XDG_CONFIG_HOME"], folder.hasPrefix("/") {
            return folder + "/cal-tool/config"
        }
        guard let home = environment["HOME"], !home.isEmpty else { return nil }
        return home + "/.config/cal-tool/config"
    }

    var lines: [Line] { rawLines.map(Line.init) }

    /// Puts the value where the key first stood, or else at the end. An empty one removes the key.
    mutating func set(_ key: SettingKey, to value: String) {
        func setsKey(_ raw: ArraySlice<UInt8>) -> Bool {
            guard case .setting(let name, _) = Line(raw) else { return false }
            return name == key.name
        }

        let place = rawLines.firstIndex(where: setsKey) ?? rawLines.endIndex
        rawLines.removeAll(where: setsKey)
        if !value.isEmpty {
            rawLines.insert(ArraySlice("\(key.name) = \(value)".utf8), at: place)
        }
    }

    func save() throws {
        try FileSystem.createFolder(URL(fileURLWithPath: path).deletingLastPathComponent().path)
        try FileSystem.replace(path) { file in
            try file.write(rawLines.flatMap { $0 + [.lineFeed] })
        }
    }
}

extension SettingsFile.Line {
    fileprivate init(_ raw: ArraySlice<UInt8>) {
        let bytes = raw.trimmingPrefix("\u{FEFF}".utf8).filter { !$0.isLineEnd }[...].trimmed
        if bytes.isEmpty || bytes.first == UInt8(ascii: "#") {
            self = .blankOrComment
        } else if let equals = bytes.firstIndex(of: UInt8(ascii: "=")) {
            self = .setting(
                key: String(utf8: bytes[..<equals].trimmed), value: String(utf8: bytes[(equals + 1)...].trimmed))
        } else {
            self = .unreadable(String(utf8: bytes))
        }
    }
}
