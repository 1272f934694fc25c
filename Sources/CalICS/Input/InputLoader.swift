import CalSupport

/// Finds the calendar files behind some paths, within one limit for all of them.
struct InputLoader {
    private static let standardInputPath: String = "-"

    private var unpacker: Unpacker = Unpacker()

    static func inputs(at paths: [String]) throws(ICSError) -> [ICSInput] {
        var loader = InputLoader()
        var inputs: [ICSInput] = []

        for path in paths {
            let isFolder = path != standardInputPath && FileSystem.kind(of: path) == .folder
            if isFolder {
                inputs += try loader.inputs(below: path)
            } else {
                inputs += try loader.inputs(at: path)
            }
        }
        return inputs
    }

    private mutating func inputs(at path: String) throws(ICSError) -> [ICSInput] {
        let file = try read(path)
        let files = try unpacker.files(in: file)
        guard files.isEmpty else { return files.map { ICSInput($0, isOneOfMany: files.count > 1) } }

        // Like any other text that is no calendar, such a mail is named for what it is when it is read.
        guard !Mail.isMail(file.bytes) else { return [ICSInput(file, isOneOfMany: false)] }
        let message = "the archive has no .ics files; export the calendar as iCalendar"
        throw ICSError(.notACalendar, file: file.name, message)
    }

    private mutating func inputs(below folder: String) throws(ICSError) -> [ICSInput] {
        let paths: [String]
        do {
            paths = try FileSystem.files(below: folder).filter(Unpacker.mayHoldCalendar)
        } catch {
            throw ICSError(error)
        }

        var labels = FolderLabels(read: Self.readLabel)
        var inputs: [ICSInput] = []
        for path in paths {
            let label = labels.label(ofFileAt: path)
            inputs += try unpacker.files(in: read(path)).map { ICSInput($0.labelled(label), isOneOfMany: true) }
        }

        guard !inputs.isEmpty else {
            throw ICSError(.notACalendar, file: folder, "the folder has no .ics files; check the path")
        }
        return inputs
    }

    private func read(_ path: String) throws(ICSError) -> LoadedFile {
        let isStandardInput = path == Self.standardInputPath
        let name = isStandardInput ? "stdin" : path
        do {
            if isStandardInput {
                return LoadedFile(name: name, bytes: try OpenFile.standardInput.readAll(limit: unpacker.room))
            }
            return LoadedFile(name: name, bytes: try FileSystem.read(path, limit: unpacker.room))
        } catch {
            guard error.isTooLarge else { throw ICSError(error) }
            throw ICSLimits.inputTooLarge(name)
        }
    }

    private static func readLabel(_ path: String) -> [UInt8]? {
        guard FileSystem.kind(of: path) == .file else { return nil }
        return try? FileSystem.read(path, limit: FolderLabel.largestFile)
    }
}
