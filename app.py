"""The playground, for `python app.py` and for a Hugging Face Space."""

from app import launch

if __name__ == "__main__":
    launch()
