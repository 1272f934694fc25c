import CalSupport

/// The file `cal-tool/config` under `$XDG_CONFIG_HOME`: lines of `key = value`, and comments that start with `#`.
struct Settings {
    private static let sizeLimit: Int = 1 << 20

    /// The setting `me`: your mail addresses, with commas or spaces between them.
    private(set) var ownAddresses: [String] = []
    /// What could not be read, each as `file:line: message`.
    private(set) var warnings: [String] = []

    init(environment: [String: String]) {
        guard let path = Self.path(in: environment), !FileSystem.isMissing(path) else { return }

        do {
            let text = String(utf8: try FileSystem.read(path, limit: Self.sizeLimit))
            let lines = text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
            for (index, line) in lines.enumerated() {
                read(String(line.trimmingPrefix("\u{FEFF}")).trimmed, at: "\(path):\(index + 1)")
            }
        } catch {
            warnings.append(error.description)
        }
    }

    private static func path(in environment: [String: String]) -> String? {
        if let folder = environment["XDG_CONFIG_HOME"], folder.hasPrefix("/") {
            return folder + "/cal-tool/config"
        }
        guard let home = environment["HOME"], !home.isEmpty else { return nil }
        return home + "/.config/cal-tool/config"
    }

    private mutating func read(_ line: String, at place: String) {
        guard !line.isEmpty, !line.hasPrefix("#") else { return }
        guard let equals = line.firstIndex(of: "=") else {
            warnings.append("\(place): \(line.quoted) is no setting; write `key = value`")
            return
        }

        if String(line[..<equals]).trimmed == "me" {
            let addresses = line[equals...].dropFirst().split { $0 == "," || $0.isWhitespace }
            ownAddresses += addresses.map(String.init)
        }
    }
}
