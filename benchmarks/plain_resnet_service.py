"""The baseline for serving_speed.py: the paper's network, served as BentoML's tutorials would."""

import bentoml
import timm
import torch
from PIL.Image import Image
from torchvision.transforms import v2

from models.tags.schema.files import load_schema


@bentoml.service(logging={"access": {"enabled": False}})
class PlainResNet:
    def __init__(self) -> None:
        self.attributes = load_schema("portrait").attributes
        self.sizes = [len(attribute.options) for attribute in self.attributes]
        # The last layer is untrained, which changes the answers and not their cost.
        self.network = timm.create_model(
            "resnet50.a1_in1k", pretrained=True, num_classes=sum(self.sizes)
        ).eval()
        self.prepare = v2.Compose(
            [
                v2.Resize((224, 224)),
                v2.ToImage(),
                v2.ToDtype(torch.float32, scale=True),
                v2.Normalize(timm.data.IMAGENET_DEFAULT_MEAN, timm.data.IMAGENET_DEFAULT_STD),
            ]
        )

    @bentoml.api
    def tags(self, photo: Image) -> dict[str, str]:
        with torch.inference_mode():
            scores = self.network(self.prepare(photo.convert("RGB"))[None])[0]
        return {
            attribute.name: attribute.name_of(int(options.argmax()))
            for attribute, options in zip(self.attributes, scores.split(self.sizes), strict=True)
        }
