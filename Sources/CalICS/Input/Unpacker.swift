import CalSupport

/// Takes calendars out of what they are packed in: archives, gzip and mail, also inside one another.
struct Unpacker {
    /// How many containers may be inside one another.
    private static let mostLayers: Int = 8
    private static let calendarEndings: [String] = [".ics", ".ical", ".icalendar", ".ifb"]
    private static let archiveEndings: [String] = [".zip", ".tgz", ".tar.gz", ".tar"]
    private static let mailEnding: String = ".eml"

    /// How many more bytes may be read. What is unpacked counts at each layer.
    private(set) var room: Int = ICSLimits.inputBytes

    /// Whether a file in a folder or an archive is to be read.
    static func mayHoldCalendar(_ path: String) -> Bool {
        hasEnding(path, among: calendarEndings + calendarEndings.map { $0 + ".gz" } + [mailEnding])
    }

    /// The calendars inside a container, or else the file itself.
    mutating func files(in file: LoadedFile) throws(ICSError) -> [LoadedFile] {
        guard let files = try contents(of: file, layer: 0) else {
            room -= file.bytes.count
            return [file]
        }
        return files
    }

    /// Counts bytes that are read or unpacked against the limit.
    mutating func count(_ byteCount: Int, ofFile name: String) throws(ICSError) {
        room -= byteCount
        guard room >= 0 else { throw ICSLimits.inputTooLarge(name) }
    }

    private static func hasEnding(_ path: String, among endings: [String]) -> Bool {
        let name = path.fields(separatedBy: "/").last?.lowercased() ?? ""
        return !name.hasPrefix(".") && endings.contains(where: name.hasSuffix)
    }

    private static func isWanted(inArchive path: String) -> Bool {
        mayHoldCalendar(path) || hasEnding(path, among: archiveEndings) || FolderLabel.isLabelFile(path)
    }

    /// Gives `nil` for a file that is no container.
    private mutating func contents(of file: LoadedFile, layer: Int) throws(ICSError) -> [LoadedFile]? {
        guard !Cancellation.isRequested else { throw ICSError(.fileSystem, file: file.name, "reading was cancelled") }

        if ZipArchive.isArchive(file.bytes) {
            let members = try ZipArchive(file).extract(limit: room, where: Self.isWanted(inArchive:))
            return try calendars(among: members, of: file, layer: layer)
        }
        if Gzip.isPacked(file.bytes) {
            let unpacked = LoadedFile(name: file.name, bytes: try Gzip.unpack(file, limit: room))
            return try open(unpacked, layer: layer + 1)
        }
        if TarArchive.isArchive(file.bytes) {
            let members = try TarArchive.extract(from: file, where: Self.isWanted(inArchive:))
            return try calendars(among: members, of: file, layer: layer)
        }
        guard let mail = try Mail(file, limit: room) else { return nil }
        return try calendars(in: mail, named: file.name, layer: layer)
    }

    /// The calendars in a file that came out of a container.
    private mutating func open(_ file: LoadedFile, layer: Int) throws(ICSError) -> [LoadedFile] {
        guard layer <= Self.mostLayers else {
            let excess = "archives are nested more than \(Self.mostLayers) deep"
            throw ICSLimits.exceeded(excess, file: file.name, remedy: "unpack them, and import the folder")
        }
        try count(file)
        return try contents(of: file, layer: layer) ?? [file]
    }

    /// The same for one of several. Having no calendar is no fault of it, and damage costs only itself.
    private mutating func open(oneOfMany file: LoadedFile, layer: Int) throws(ICSError) -> [LoadedFile] {
        do {
            return try open(file, layer: layer)
        } catch {
            guard error.kind == .damagedArchive else { throw error }
            let refusal = ICSError(.notACalendar, file: error.file, error.message)
            return [LoadedFile(name: file.name, bytes: [], failure: refusal)]
        }
    }

    private mutating func count(_ file: LoadedFile) throws(ICSError) {
        try count(file.bytes.count, ofFile: file.name)
    }

    private mutating func calendars(in mail: Mail, named name: String, layer: Int) throws(ICSError) -> [LoadedFile] {
        var files: [LoadedFile] = []
        if let text = mail.calendarText {
            files.append(LoadedFile(name: name, bytes: text))
            try count(files[0])
        }

        for (index, archive) in mail.archives.enumerated() {
            let attachment = LoadedFile(name: "\(name)/attachment \(index + 1)", bytes: archive)
            let found = try open(oneOfMany: attachment, layer: layer + 1)
            // A gzip file has no name to tell whether it holds a calendar.
            files += found.filter { $0.failure != nil || $0.bytes.hasLine(startingWith: "BEGIN:VCALENDAR") }
        }
        return files
    }

    /// - Parameters:
    ///   - members: The wanted files of an archive, named by their paths in it.
    ///   - archive: The archive.
    ///   - layer: How many containers the archive is inside of.
    private mutating func calendars(among members: [LoadedFile], of archive: LoadedFile, layer: Int) throws(ICSError)
        -> [LoadedFile]
    {
        var labelFiles: [String: [UInt8]] = [:]
        for member in members where FolderLabel.isLabelFile(member.name) {
            try count(member)
            if member.bytes.count <= FolderLabel.largestFile {
                labelFiles["./" + member.name] = member.bytes
            }
        }
        var labels = FolderLabels { [labelFiles] in labelFiles[$0] }

        var files: [LoadedFile] = []
        for member in members where !FolderLabel.isLabelFile(member.name) {
            let label = labels.label(ofFileAt: "./" + member.name)
            let named = LoadedFile(name: "\(archive.name)/\(member.name)", bytes: member.bytes)
            files += try open(oneOfMany: named, layer: layer + 1).map { $0.labelled(label) }
        }
        return files
    }
}

/// A file's bytes as they were found, on disk or inside another file.
struct LoadedFile {
    /// The name in messages.
    let name: String
    let bytes: [UInt8]
    var label: FolderLabel?
    /// Why it has no bytes.
    var failure: ICSError?

    /// With the label of an outer folder, unless it has one.
    func labelled(_ outer: FolderLabel?) -> LoadedFile {
        var file = self
        file.label = label ?? outer
        return file
    }
}

extension ICSError {
    static func damagedArchive(_ file: String) -> ICSError {
        ICSError(.damagedArchive, file: file, "the archive is damaged or cut off; download it again")
    }

    static func outOfMemory(_ file: String) -> ICSError {
        ICSError(.limitExceeded, file: file, "there is not enough memory to unpack it; import it in parts")
    }
}
