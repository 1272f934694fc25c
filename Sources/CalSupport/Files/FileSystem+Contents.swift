import Foundation

extension FileSystem {
    /// What would be lost if a file were replaced.
    package enum Contents: Equatable {
        /// There is no file, it is empty, or it is a device or a pipe.
        case nothing
        case database(applicationID: Int)
        /// A database that has a log beside it.
        case databaseInUse
        case iCalendar
        case other
    }

    private static let databaseMark: String = "SQLite format 3\0"
    private static let applicationIDRange: Range<Int> = 68..<72

    /// Tells by the file's first bytes.
    package static func contents(of path: String) throws(FileError) -> Contents {
        // Such a database is not opened, since closing any descriptor of a file drops the process's locks on it.
        let target = canonical(path)
        if ["-wal", "-journal"].contains(where: { kind(of: target + $0) != nil }) {
            return .databaseInUse
        }
        guard kind(of: path) == .file else { return .nothing }

        let file = try OpenFile(path, flags: O_RDONLY)
        defer { file.close() }
        let start = try file.read(upTo: applicationIDRange.upperBound)
        guard !start.isEmpty else { return .nothing }

        if start.starts(with: databaseMark.utf8) {
            let idBytes = start.dropFirst(applicationIDRange.lowerBound)
            return .database(applicationID: idBytes.reduce(0) { $0 << 8 | Int($1) })
        }

        // A byte-order mark or blank lines may come first.
        let text = start.drop { !$0.isLetter }.map(\.lowercased)
        guard text.starts(with: "begin:vcalendar".utf8) else { return .other }
        return .iCalendar
    }
}

extension FileSystem.Contents {
    package var isDatabase: Bool {
        switch self {
        case .database, .databaseInUse: true
        case .nothing, .iCalendar, .other: false
        }
    }
}
