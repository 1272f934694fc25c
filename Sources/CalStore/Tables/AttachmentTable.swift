import CalICS
import CalSupport

/// Holds each large line once, however many revisions have it. Their texts are stored with those lines cut out.
struct AttachmentTable {
    let connection: Connection

    /// Stores the large lines of a revision's text, and returns the rest of it.
    func cutOut(from text: [UInt8], revision: Int) throws -> [UInt8] {
        let lines = text.largeLines
        guard !lines.isEmpty else { return text }

        var rest: [UInt8] = []
        var position = 0
        for line in lines {
            rest += text[position..<line.lowerBound]
            position = line.upperBound
            try connection.run(
                "INSERT INTO attachment_use (revision, position, attachment) VALUES (?, ?, ?)",
                .integer(revision), .integer(line.lowerBound), .integer(key(storing: Array(text[line]))))
        }
        return rest + text[position...]
    }

    /// Puts the large lines of a revision back into the rest of its text.
    func putBack(into rest: [UInt8], revision: Int) throws -> [UInt8] {
        var text: [UInt8] = []
        var unplaced = rest[...]
        let query = """
            SELECT position, bytes FROM attachment_use JOIN attachment ON attachment = key
            WHERE revision = ? ORDER BY position
            """
        try connection.run(query, .integer(revision)) { row in
            let gap = max(0, row.integer(0).limited(to: 1 << 62) - text.count)
            text += unplaced.prefix(gap)
            unplaced = unplaced.dropFirst(gap)
            text += row.buffer(1)
        }
        return text + unplaced
    }

    /// The bytes of the lines that no current revision has, but one that `change` retired.
    func bytesRetired(by change: Int) throws -> Int {
        let query = """
            WITH use AS (SELECT attachment, retired_by FROM attachment_use CROSS JOIN revision ON revision = id)
            SELECT total(length(bytes)) FROM attachment
            WHERE key IN (SELECT attachment FROM use WHERE retired_by = ?)
                AND key NOT IN (SELECT attachment FROM use WHERE retired_by IS NULL)
            """
        return try connection.integer(query, .integer(change))
    }

    /// Removes the lines whose revisions are all gone.
    func removeUnused() throws {
        try connection.run("DELETE FROM attachment_use WHERE NOT EXISTS (SELECT 1 FROM revision WHERE id = revision)")
        try connection.run("DELETE FROM attachment WHERE key NOT IN (SELECT attachment FROM attachment_use)")
    }

    /// A line's key is its checksum, or the next number that no other line has.
    private func key(storing line: [UInt8]) throws -> Int {
        var key = Checksum(line).value
        while true {
            let isSame = try connection.row("SELECT bytes FROM attachment WHERE key = ?", .integer(key)) { row in
                row.buffer(0).count == line.count && row.blob(0) == line
            }
            switch isSame {
            case true?:
                return key
            case false?:
                key &+= 1
            case nil:
                try connection.run("INSERT INTO attachment (key, bytes) VALUES (?, ?)", .integer(key), .blob(line))
                return key
            }
        }
    }
}

extension [UInt8] {
    /// Where the lines are that count as large, each with its continuations.
    var largeLines: [Range<Int>] {
        guard count >= LargeAttachments.threshold else { return [] }

        var lines: [Range<Int>] = []
        var start = 0
        withUnsafeBufferPointer { bytes in
            var end = 0
            while end < bytes.count {
                end += 1
                let endsLine = end == bytes.count || (bytes[end - 1] == .lineFeed && bytes[end] != .space)
                guard endsLine else { continue }

                if end - start >= LargeAttachments.threshold {
                    lines.append(start..<end)
                }
                start = end
            }
        }
        return lines
    }
}
