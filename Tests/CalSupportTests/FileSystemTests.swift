import CalSupport
import Foundation
import TestSupport
import Testing

struct FileSystemTests {
    private let folder: ScratchFolder

    init() throws {
        folder = try ScratchFolder()
    }

    private func permissions(of path: String) throws -> Int? {
        try FileManager.default.attributesOfItem(atPath: path)[.posixPermissions] as? Int
    }

    private func text(at path: String) throws -> String {
        String(utf8: try FileSystem.read(path, limit: 100))
    }

    private func names() throws -> [String] {
        try FileManager.default.contentsOfDirectory(atPath: folder.url.path).sorted()
    }

    @Test func kindsAreToldApart() throws {
        let file = try folder.write("", to: "a").path
        let missing = folder["b"].path

        #expect([file, folder.url.path, "/dev/null", missing].map(FileSystem.kind) == [.file, .folder, .other, nil])
        #expect([file, missing].map(FileSystem.isMissing) == [false, true])
        #expect([file, missing].map(FileSystem.isWritable) == [true, false])
    }

    @Test(arguments: ["a": ".", "/a": "/", "a/b/c": "a/b"])
    func theFolderIsWhatPrecedesTheLastSlash(path: String, parent: String) {
        #expect(FileSystem.folder(containing: path) == parent)
    }

    @Test(arguments: ["existing", "missing"])
    func aFileHasOneCanonicalPath(name: String) throws {
        try folder.write("", to: "real/existing")
        try FileManager.default.createSymbolicLink(at: folder["link"], withDestinationURL: folder["real"])

        let canonical = FileSystem.canonical(folder["link/" + name].path)
        #expect(canonical == FileSystem.canonical(folder["real/" + name].path))
        #expect(canonical.hasSuffix("/real/" + name))
    }

    @Test func listingSkipsHiddenFilesAndSurvivesALoop() throws {
        for name in ["b/c.ics", "a.ics", ".hidden.ics"] {
            try folder.write("", to: name)
        }
        try FileManager.default.createSymbolicLink(at: folder["b/loop"], withDestinationURL: folder.url)

        let expected = [folder["a.ics"].path, folder["b/c.ics"].path]
        #expect(try FileSystem.files(below: folder.url.path) == expected)
        #expect(try FileSystem.files(below: folder.url.path + "/") == expected)
        #expect(throws: FileError.self) { try FileSystem.files(below: folder["missing"].path) }
    }

    @Test func newFoldersAreForTheirOwnerOnly() throws {
        try FileSystem.createFolder(folder["a/b"].path)
        #expect(try permissions(of: folder["a"].path) == 0o700)
        #expect(try permissions(of: folder["a/b"].path) == 0o700)

        let file = try folder.write("", to: "file").path
        let error = #expect(throws: FileError.self) { try FileSystem.createFolder(file + "/below") }
        #expect(error?.path == file)
    }

    @Test func aPrivateFileIsMadeOnlyWhereThereIsNone() throws {
        let old = try folder.write("old", to: "old").path
        try FileSystem.createPrivateFile(old)
        try FileSystem.createPrivateFile(folder["new"].path)

        #expect(try text(at: old) == "old")
        #expect(try permissions(of: folder["new"].path) == 0o600)
        #expect(try names() == ["new", "old"])

        let error = #expect(throws: FileError.self) { try FileSystem.createPrivateFile(folder["missing/a"].path) }
        #expect(error?.path == folder["missing/a"].path)
    }

    @Test func aReplacedFileKeepsItsPermissionsAndItsLinks() throws {
        let path = try folder.write("old", to: "a").path
        try #require(chmod(path, 0o640) == 0)
        try FileManager.default.createSymbolicLink(at: folder["link"], withDestinationURL: folder["a"])

        try FileSystem.replace(folder["link"].path) { try $0.write(Array("new".utf8)) }

        #expect(try text(at: path) == "new")
        #expect(try permissions(of: path) == 0o640)
        #expect(try names() == ["a", "link"])
    }

    @Test func aPrivateReplacementIsForItsOwnerOnly() throws {
        let path = try folder.write("old", to: "a").path
        try #require(chmod(path, 0o644) == 0)

        try FileSystem.replace(path, isPrivate: true, waitsForDisk: false) { try $0.write([1]) }
        #expect(try permissions(of: path) == 0o600)
    }

    @Test func aNamedPipeIsWrittenToAndStays() throws {
        let path = folder["pipe"].path
        try #require(mkfifo(path, 0o600) == 0)
        let reader = try OpenFile(path, flags: O_RDONLY | O_NONBLOCK)
        defer { reader.close() }

        try FileSystem.replace(path) { try $0.write([1, 2]) }
        #expect(try reader.read(upTo: 10) == [1, 2])
        #expect(FileSystem.kind(of: path) == .other)
    }

    @Test func failedReplacementLeavesTheOldFileAndNothingElse() throws {
        let path = try folder.write("old", to: "a.ics").path
        #expect(throws: CancellationError.self) {
            try FileSystem.replace(path) { file in
                try file.write([1, 2, 3])
                throw CancellationError()
            }
        }

        #expect(try text(at: path) == "old")
        #expect(try names() == ["a.ics"])
    }

    @Test(arguments: ["a.ics", "missing/a.ics"])
    func aFailedReplacementNamesTheFileThatWasAskedFor(name: String) {
        let error = #expect(throws: FileError.self) {
            try FileSystem.replace(folder[name].path) { throw FileError("write", $0.path, code: ENOSPC) }
        }
        #expect(error?.path == folder[name].path)
    }
}
