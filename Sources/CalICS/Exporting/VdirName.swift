import CalSupport

/// The names that an export gives to the files of a vdir.
enum VdirName {
    private static let ending: String = ".ics"

    /// The `UID` if that is safe on any file system. Otherwise its safe part and a hash, so that no two names clash.
    static func of(uid: String) -> String {
        let safe = uid.utf8.prefix(100).filter { $0.isLetter || $0.isDigit || $0 == "-" || $0 == "@" || $0 == "." }
        let name = String(utf8: safe.drop { $0 == "." || $0 == "-" }.map(\.lowercased))
        guard name != uid else { return name + ending }

        var hash = StableHash()
        hash.add(uid)
        return "\(name)_\(hash.code(length: 12))\(ending)"
    }

    /// Another name, for when a file of that name holds something else.
    static func numbered(_ name: String, _ number: Int) -> String {
        "\(name.dropLast(ending.count))_\(number)\(ending)"
    }
}
