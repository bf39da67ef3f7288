"""Verbs for choosing which folders the catalog covers."""

from pathlib import Path

from tagkin.catalog.journal import Action
from tagkin.catalog.locate import PathText
from tagkin.collection.base import Base
from tagkin.editing import folder_choice, folders
from tagkin.editing.folder_choice import FolderOnDisk
from tagkin.editing.folders import IndexedFolder


class Folders(Base):
    def usual_folders(self) -> list[Path]:
        """Where photos tend to be on this machine."""
        return folder_choice.usual_folders()

    def look_into(self, folder: PathText) -> FolderOnDisk:
        """The folders in any folder on disk, and how it stands to those that are indexed."""
        return folder_choice.look_into(self.catalog, folder)

    def check_new_folder(self, folder: PathText) -> Path:
        """Its full path. Raises if it is missing, unreadable, without photos or indexed already."""
        return folder_choice.new_folder(self.catalog, folder)

    def folder_overview(self) -> list[IndexedFolder]:
        """Each indexed folder with its number of photos and what is kept out of it."""
        return folders.overview(self.catalog)

    def include(self, folder: PathText, pattern: str) -> Action:
        """Lift one exclusion of an indexed folder. `index` then finds what is new there."""
        return folders.take_back_in(self.catalog, Path(folder), pattern)

    def remove_folder(self, folder: PathText) -> Action | None:
        """Stop indexing a folder and forget its photos, as one action if it had any."""
        return folders.remove(self.catalog, Path(folder))
