import CalSupport

/// The file `cal-tool/config` under `$XDG_CONFIG_HOME`: lines of `key = value`, and comments that start with `#`.
///
/// People edit it too, so the lines that are not set keep their bytes.
struct SettingsFile {
    enum Line {
        case blankOrComment
        case setting(key: String, value: String)
        case unreadable(String)
    }

    private static let sizeLimit: Int = 1 << 20

    let path: String
    /// Without their line feeds.
    private var rawLines: [ArraySlice<UInt8>] = []

    /// A missing file is empty.
    init(path: String) throws(FileError) {
        self.path = path

        // Reading a pipe or a device might never end.
        guard !FileSystem.isMissing(path), FileSystem.kind(of: path) != .other else { return }

        let bytes = try FileSystem.read(path, limit: Self.sizeLimit)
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
        try FileSystem.createFolder(FileSystem.folder(containing: path))
        try FileSystem.replace(path) { file in
            try file.write(rawLines.flatMap { $0 + [.lineFeed] })
        }
    }
}

extension SettingsFile.Line {
    fileprivate init(_ raw: ArraySlice<UInt8>) {
        let bytes = raw.trimmingPrefix("\u{FEFF}".utf8).filter { !$0.isLineEnd }[...].trimmed
        guard let first = bytes.first, first != "#" else {
            self = .blankOrComment
            return
        }
        guard let equals = bytes.firstIndex(where: { $0 == "=" }) else {
            self = .unreadable(String(utf8: bytes))
            return
        }

        self = .setting(
            key: String(utf8: bytes[..<equals].trimmed), value: String(utf8: bytes[(equals + 1)...].trimmed))
    }
}
