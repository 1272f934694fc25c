import CalContainers
import CalSupport

/// Finds the calendar files behind paths: in folders, archives and mail, also inside one another.
struct InputLoader {
    /// How many containers may be inside one another.
    private static let maxLayers = 8
    private static let calendarEndings =
        [".ics", ".ical", ".icalendar", ".ifb"].flatMap { [$0, $0 + ".gz"] } + [".eml", ".vcf", ".vcard"]
    private static let archiveEndings = [".zip", ".tgz", ".tar.gz", ".tar"]

    private let encoding: String?
    /// How many more bytes may be read, for all paths together. What is unpacked counts at each layer.
    private var room = ICSLimits.inputBytes

    init(encoding: String?) {
        self.encoding = encoding
    }

    /// `-` is standard input.
    mutating func inputs(at path: String) throws(ICSError) -> [ICSInput] {
        if path != "-", FileSystem.kind(of: path) == .folder {
            return try inputs(below: path)
        }

        let name = path == "-" ? "stdin" : path
        let bytes = try read(path, name: name)
        let inputs = try inputs(inFile: bytes, name: name)
        guard inputs.isEmpty else { return inputs.count == 1 ? inputs : inputs.map { $0.asOneOfMany(label: nil) } }

        if ContainerFormat(of: bytes) == .mail {
            return [ICSInput(name: name, bytes: bytes, encoding: encoding)]
        }
        throw ICSError(.notACalendar, file: name, "the archive has no .ics files; export the calendar as iCalendar")
    }

    // MARK: Files and folders

    private mutating func inputs(below folder: String) throws(ICSError) -> [ICSInput] {
        let paths: [String]
        do {
            paths = try FileSystem.files(below: folder).filter { Self.hasEnding($0, among: Self.calendarEndings) }
        } catch {
            throw ICSError(error)
        }

        var labels = FolderLabels(encoding: encoding, read: FolderLabel.readFile)
        var found: [ICSInput] = []
        for path in paths {
            let label = labels.label(ofFileAt: path)
            found += try inputs(inFile: read(path, name: path), name: path).map { $0.asOneOfMany(label: label) }
        }

        guard !found.isEmpty else {
            throw ICSError(.notACalendar, file: folder, "the folder has no .ics files; check the path")
        }
        return found
    }

    private func read(_ path: String, name: String) throws(ICSError) -> [UInt8] {
        do {
            return try path == "-" ? OpenFile.standardInput.readAll(limit: room) : FileSystem.read(path, limit: room)
        } catch {
            throw error.isTooLarge ? ICSLimits.inputTooLarge(name) : ICSError(error)
        }
    }

    private static func hasEnding(_ path: String, among endings: [String]) -> Bool {
        let name = path.split(separator: "/").last?.lowercased() ?? ""
        return !name.hasPrefix(".") && endings.contains(where: name.hasSuffix)
    }

    // MARK: Containers

    /// The calendars inside a container, or else the file itself. `layer` counts the containers around it.
    private mutating func inputs(inFile bytes: [UInt8], name: String, layer: Int = 0) throws(ICSError) -> [ICSInput] {
        guard !Cancellation.isRequested else { throw ICSError(.fileSystem, file: name, "reading was cancelled") }
        guard layer <= Self.maxLayers else {
            let excess = "archives are nested more than \(Self.maxLayers) deep"
            throw ICSLimits.exceeded(excess, file: name, remedy: "unpack them, and import the folder")
        }

        let format = ContainerFormat(of: bytes)
        if layer > 0 || format == nil {
            try count(bytes, of: name)
        }

        switch format {
        case nil:
            return [ICSInput(name: name, bytes: bytes, encoding: encoding)]
        case .gzip:
            let contents = try unpacking(name) { () throws(ContainerError) in try Gzip.unpack(bytes, maxSize: room) }
            return try inputs(inFile: contents, name: name, layer: layer + 1)
        case .zip, .tar:
            return try inputs(inArchive: bytes, name: name, layer: layer)
        case .mail:
            return try inputs(inMail: bytes, name: name, layer: layer)
        }
    }

    /// The same for one of several files in a container, whose damage must not cost the others.
    private mutating func inputs(inMember bytes: [UInt8], name: String, layer: Int) throws(ICSError) -> [ICSInput] {
        do {
            return try inputs(inFile: bytes, name: name, layer: layer)
        } catch {
            guard error.kind == .damagedArchive || error.kind == .notACalendar else { throw error }
            return [ICSInput(name: name, failure: ICSError(.notACalendar, file: error.file, error.message))]
        }
    }

    private mutating func inputs(inArchive bytes: [UInt8], name: String, layer: Int) throws(ICSError) -> [ICSInput] {
        let members = try unpacking(name) { () throws(ContainerError) in
            try Archive.members(of: bytes, maxSize: room) { path in
                Self.hasEnding(path, among: Self.calendarEndings + Self.archiveEndings) || FolderLabel.isLabelFile(path)
            }
        }

        var labelFiles: [String: [UInt8]] = [:]
        for member in members where FolderLabel.isLabelFile(member.path) {
            try count(member.bytes, of: member.path)
            if member.bytes.count <= FolderLabel.maxFileSize {
                labelFiles["./" + member.path] = member.bytes
            }
        }
        var labels = FolderLabels(encoding: encoding) { [labelFiles] in labelFiles[$0] }

        var found: [ICSInput] = []
        for member in members where !FolderLabel.isLabelFile(member.path) {
            let label = labels.label(ofFileAt: "./" + member.path)
            for var input in try inputs(inMember: member.bytes, name: "\(name)/\(member.path)", layer: layer + 1) {
                input.label = input.label ?? label
                found.append(input)
            }
        }
        return found
    }

    private mutating func inputs(inMail bytes: [UInt8], name: String, layer: Int) throws(ICSError) -> [ICSInput] {
        let mail = try Mail(bytes, name: name, maxSize: room)

        var found: [ICSInput] = []
        if let calendars = mail.calendars(encoding: encoding) {
            try count(calendars.bytes, of: name)
            found.append(calendars)
        }

        for (index, archive) in mail.archives.enumerated() {
            let attached = try inputs(inMember: archive, name: "\(name)/attachment \(index + 1)", layer: layer + 1)
            // A gzip file has no name to tell whether it holds a calendar.
            found += attached.filter { $0.failure != nil || $0.bytes.hasLine(startingWith: "BEGIN:VCALENDAR") }
        }
        return found
    }

    private mutating func count(_ bytes: [UInt8], of name: String) throws(ICSError) {
        room -= bytes.count
        guard room >= 0 else { throw ICSLimits.inputTooLarge(name) }
    }

    private func unpacking<Value>(_ name: String, _ body: () throws(ContainerError) -> Value) throws(ICSError) -> Value
    {
        do {
            return try body()
        } catch {
            throw ICSError(error, file: name)
        }
    }
}

extension ICSInput {
    /// `label` is that of an outer folder, and counts only if it has none.
    fileprivate func asOneOfMany(label: FolderLabel?) -> ICSInput {
        var input = self
        input.isOneOfMany = true
        input.label = self.label ?? label
        return input
    }
}

extension ICSError {
    init(_ error: ContainerError, file: String) {
        let unzipIt = "unzip it, and import the folder"
        let saveIt = "save the attachment, and import that"

        self =
            switch error {
            case .damaged:
                ICSError(.damagedArchive, file: file, "the archive is damaged or cut off; download it again")
            case .encrypted:
                ICSError(.damagedArchive, file: file, "the archive has a password; \(unzipIt)")
            case .unsupportedCompression:
                ICSError(.damagedArchive, file: file, "the archive is packed in an unusual way; \(unzipIt)")
            case .tooLarge:
                ICSLimits.inputTooLarge(file)
            case .tooDeep:
                ICSLimits.exceeded(
                    "the parts of the mail are nested more than \(ICSLimits.nesting) deep", file: file, remedy: saveIt)
            case .tooComplex:
                ICSError(.limitExceeded, file: file, "the mail has too many parts or address groups; \(saveIt)")
            case .outOfMemory:
                ICSError(.limitExceeded, file: file, "there is not enough memory to unpack it; import it in parts")
            case .missingTrait(let trait):
                ICSError(
                    .notACalendar, file: file, "CalKit was built without its trait \(trait); unpack the file first")
            }
    }
}
