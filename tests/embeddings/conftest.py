from tests.support.model import model_folder, neural_user  # noqa: F401
