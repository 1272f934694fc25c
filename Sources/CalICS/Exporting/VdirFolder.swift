import CalDates
import CalSupport
import Foundation

/// A folder with one file for each `UID`, which may hold files from other programs under any names.
struct VdirFolder {
    private struct HeldFile {
        let input: ICSInput
        /// Whether it holds more than one `UID`, or text that could not be read.
        let isShared: Bool

        var path: String { input.name }

        func has(_ text: [UInt8]) -> Bool { input.bytes == text }
    }

    private static let fileEndings: [String] = [".ics", ".ical", ".icalendar", ".ifb"]

    /// The stamp of a file that has none, which is then older than any export.
    private static let undated = Date(timeIntervalSince1970: 0)

    /// The files that keep an old version of an item, because they hold other things too.
    private(set) var outdatedFiles: Set<String> = []

    /// The files that were left, because another program has changed their item since.
    private(set) var newerFiles: Set<String> = []

    private let path: String
    private let zones = ZoneDatabase()
    private let resolver: ZoneResolver
    private var inputs: [ICSInput] = []
    /// By the name that an export gives to the file of a `UID`, which no other `UID` has.
    private var holders: [String: [HeldFile]] = [:]
    /// What the folder held of each `UID`, as an export would write it. Read only once it is needed.
    private var heldItems: [String: [UInt8]]?

    /// Finds out what the folder holds, and creates it if there is none.
    init(_ path: String) throws {
        self.path = path
        resolver = ZoneResolver(database: zones)
        try FileSystem.createFolder(path)

        var room = ICSLimits.inputBytes
        for file in try FileSystem.files(in: path) where Self.fileEndings.contains(where: file.lowercased().hasSuffix) {
            guard try !FileSystem.contents(of: file).isDatabase else { continue }

            let bytes = try Self.read(file, limit: room)
            room -= bytes.count
            note(ICSInput(bytes, name: file))
        }
    }

    /// Brings one item up to date, given the name and text that an export has for it.
    mutating func save(_ text: [UInt8], named name: String) throws {
        let files = holders[name] ?? []
        guard try !isUnchanged(text, named: name, in: files) else { return }
        guard !isOlder(text, thanHeld: name) else { return newerFiles.formUnion(files.map(\.path)) }

        let ownFiles = files.filter { !$0.isShared }
        for file in ownFiles where !file.has(text) {
            try FileSystem.replace(file.path) { try $0.write(text) }
        }
        if ownFiles.isEmpty {
            try create(text, named: name)
        }
        outdatedFiles.formUnion(files.filter(\.isShared).map(\.path))
    }

    private static func read(_ file: String, limit: Int) throws -> [UInt8] {
        do {
            return try FileSystem.read(file, limit: limit)
        } catch  where error.isTooLarge {
            throw ICSLimits.inputTooLarge(file)
        }
    }

    /// A file that is no calendar holds no `UID`, and so is never chosen.
    private mutating func note(_ input: ICSInput) {
        guard let outline = try? Outline(input), !outline.blocks.isEmpty else { return }

        let names = Set(outline.blocks.map { VdirName.of(uid: $0.uid) })
        let file = HeldFile(input: input, isShared: names.count > 1 || outline.skippedCount > 0)
        for name in names {
            holders[name, default: []].append(file)
        }
        inputs.append(input)
    }

    private mutating func isUnchanged(_ text: [UInt8], named name: String, in files: [HeldFile]) throws -> Bool {
        guard !files.allSatisfy({ $0.has(text) }) else { return !files.isEmpty }

        if heldItems == nil {
            heldItems = try readItems()
        }
        guard let held = heldItems?[name] else { return false }
        return held == text || meaning(of: held) == meaning(of: text)
    }

    private func isOlder(_ text: [UInt8], thanHeld name: String) -> Bool {
        let reader = ItemFileReader(zones: zones, now: Self.undated)
        guard let held = heldItems?[name], let theirs = try? reader.item(in: held),
            let ours = try? reader.item(in: text)
        else { return false }

        // An override that only the folder has is measured against the series.
        let slots = Slots(ours.components + theirs.components)
        let own = slots.table(of: ours.components)
        return theirs.components.contains { component in
            (own[slots[component]] ?? own[.mainEvent]).map { $0.revision < component.revision } ?? false
        }
    }

    /// An import and an export give the folder's files the same repairs that the items once had.
    private func readItems() throws -> [String: [UInt8]] {
        var items = MemoryItems()
        _ = try Importer.run(
            ImportBatch(inputs, options: ImportOptions(), zones: zones, now: Self.undated), into: &items)

        var texts: [String: [UInt8]] = [:]
        _ = try Exporter(items, calendars: [], ids: nil, zones: zones).exportSeparately { texts[$0] = $1 }
        return texts
    }

    /// An exported item without what may differ between two files that say the same.
    private func meaning(of text: [UInt8]) -> [UInt8] {
        var calendar = Component(text: text)
        calendar.properties.removeAll { $0.name != "X-WR-TIMEZONE" }
        calendar.children.removeAll { child in
            guard child.name == "VTIMEZONE", let name = child["TZID"]?.text else { return false }
            return resolver.ianaZone(named: name) != nil
        }
        return calendar.sortedText
    }

    /// Takes the first of `name.ics`, `name_2.ics` and so on that holds nothing else.
    private func create(_ text: [UInt8], named name: String) throws {
        var file = path + "/" + name
        var number = 1
        while try !isFree(file) {
            // A component that has no `UID` of its own is known only by its text.
            let isFile = FileSystem.kind(of: file) == .file
            if isFile, (try? FileSystem.read(file, limit: text.count)) == text {
                return
            }

            number += 1
            file = path + "/" + VdirName.numbered(name, number)
        }
        try FileSystem.replace(file, waitsForDisk: false) { try $0.write(text) }
    }

    private func isFree(_ file: String) throws -> Bool {
        guard let kind = FileSystem.kind(of: file) else { return true }
        return try kind == .file && FileSystem.contents(of: file) == .nothing
    }
}

/// The names that an export gives to the files of a vdir.
enum VdirName {
    private static let ending = ".ics"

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
